/* AC'97 controllers that have the registers of Intel's ICH. */
#pragma once

#include "drivers/pci.h"
#include "drivers/sound/card.h"

struct ac97 {
    struct sound_card card;
    uint16_t mixer, master; /* ports */
    bool is_sis;
};

/* False if the function is no such controller, or if it does not answer. */
bool ac97_start(struct ac97 *ac97, const struct pci_function *function);
