/* The Sound Blaster 16's digital sound. Its FM chip is drivers/sound/opl_chip.h. */
#pragma once

#include "drivers/sound/card.h"

struct sb16 {
    struct sound_card card;
    uint16_t base;
    int channel; /* of the ISA bus's DMA controllers */
};

bool sb16_start(struct sb16 *sb16);
