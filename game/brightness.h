/* The variable `brightness`, which lightens the palette on its way to the screen. */
#pragma once

#include <stdint.h>

#include "game/console/console.h"

struct brightness {
    int level;          /* 0 changes nothing */
    uint8_t curve[256]; /* for any other */
};

void brightness_install(struct brightness *brightness, struct console *console);

/* Only for a level above 0. */
void brightness_lighten(const struct brightness *brightness, const uint8_t colours[256][3],
                        uint8_t lightened[256][3]);
