/* A real OPL2 or OPL3 at the AdLib's ports, as on every Sound Blaster. */
#pragma once

#include <stdint.h>

enum { OPL2_VOICES = 9, OPL3_VOICES = 18 };

struct opl_chip {
    int voices; /* 0 if there is no chip */
};

void opl_chip_start(struct opl_chip *chip);

/* The second bank starts at 100h. */
void opl_chip_write(const struct opl_chip *chip, int address, uint8_t value);

/* Lets every key go, and leaves the instruments as they are. */
void opl_chip_release(const struct opl_chip *chip);

/* Ends all notes at once. */
void opl_chip_stop(const struct opl_chip *chip);
