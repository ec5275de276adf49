/* Chooses a world's 256 colours. */
#pragma once

#include "tools/compile/skins.h"

/* Ramps in the places, and of roughly the hues, that textures made for Quake expect. */
void colours_like_quakes(struct polygon_settings *settings);

/* 224 in a palette laid out as Quake's is, whose last 32 colours glow; else 256. */
int colours_first_glowing(const struct polygon_settings *settings);

/* The colours that show the skins' images best, and a few that text and menus need. */
void colours_to_suit(const struct skins *skins, struct polygon_settings *settings);

/* Finds nearest colours, and remembers them. */
struct colour_finder {
    const struct polygon_settings *settings;
    uint8_t clear, clear_twin; /* as the loader's palette will have them */
    uint16_t *found;
};

struct colour_finder colours_finder(const struct polygon_settings *settings, struct obstack *stack);

/* Never `clear`, nor a colour that glows. */
uint8_t colours_nearest(struct colour_finder *finder, int red, int green, int blue);
