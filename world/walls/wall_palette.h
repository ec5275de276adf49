/* Chooses 256 colours for a level whose textures come in any colours at all. */
#pragma once

#include "world/image_file.h"
#include "world/palette.h"

enum { WALL_COLOURS = 256 };

/* The different colours in some images. Start from a zeroed struct. */
struct wall_colours {
    uint8_t colours[WALL_COLOURS][3];
    int count;
    bool too_many;
};

void wall_colours_add(struct wall_colours *found, const struct image *image);

/* Keeps the colours found, and spends the rest of the palette on their darker shades. Gives
 * `standard` instead if none or too many were found, or if it would light them more truly. */
void wall_palette_choose(struct palette *palette, const struct wall_colours *found,
                         const uint8_t standard[WALL_COLOURS][3]);
