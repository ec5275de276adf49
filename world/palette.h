/* 256 colours, and the tables that light them. */
#pragma once

#include <stdint.h>

enum {
    SHADE_LEVELS = 32, /* 0 is full brightness */
    SHADE_INVERSE = 32,
    SHADE_COUNT = 33,
    TINT_PAIN = 1, /* after the plain colours; these and the next grow stronger */
    TINT_PICKUP = 9,
    TINT_SUIT = 13,
    PALETTE_TINTS = 14,
};

struct palette {
    /* Every shade maps `clear` to itself and no other index to it. */
    _Alignas(64) uint8_t shades[SHADE_COUNT][256];
    uint8_t tints[PALETTE_TINTS][256][3];

    /* One index is given up to mean "nothing here": the one that a twin stands in for best. DOOM's
     * palette has exact twins, so no colour is lost. */
    uint8_t clear, clear_twin;
};

/* Makes the shades and tints that suit a set of colours. */
void palette_from_colours(struct palette *palette, const uint8_t colours[256][3]);

/* Chooses `clear` and corrects the shades, once the shades and tints are filled in. */
void palette_reserve_clear(struct palette *palette);

/* The square of it. */
static inline int palette_distance(const uint8_t colour[3], int red, int green, int blue)
{
    red -= colour[0], green -= colour[1], blue -= colour[2];
    return red * red + green * green + blue * blue;
}

/* Never `clear`. */
uint8_t palette_nearest(const struct palette *palette, int red, int green, int blue);
