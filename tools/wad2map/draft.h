/* A brush map being made from a level's plan. Its stages, in the order that they add entities:
 *
 *     masonry.c    the world, the doors and lifts, and see-through walls
 *     wiring.c     triggers, teleporters, exits and starts
 *     lanterns.c   lights
 */
#pragma once

#include "tools/wad2map/plan.h"
#include "tools/wad2map/wardrobe.h"
#include "world/brush/brush_map.h"

struct draft {
    struct plan plan;
    struct wardrobe wardrobe;
    struct brush_map map;
    const char *exits[2]; /* the maps that the usual and the secret exit lead to */
};

struct draft_face {
    const char *texture;
    const struct paint *paint; /* NULL for no offset or scale */
};

/* An upright prism. */
struct draft_prism {
    struct outline outline;
    int bottom, top;
    const char *texture;            /* for the ends, and for sides that have none */
    const struct draft_face *sides; /* one for each edge, or NULL */
};

/* ---- draft.c. Keys and prisms go to the last entity. ---- */

void draft_entity(struct draft *draft, const char *class);
PRINTF_LIKE(3) void draft_key(struct draft *draft, const char *key, const char *format, ...);
void draft_origin(struct draft *draft, struct spot at, int height);
void draft_prism(struct draft *draft, const struct draft_prism *prism);

/* Gives `key` the name of the floors or ceilings that a tag moves. */
void draft_drive_name(struct draft *draft, const char *key, enum look_part surface, int tag);

/* ---- The stages ---- */

/* Adds to the worldspawn, which must be the last entity. */
void masonry_build(struct draft *draft);

void wiring_install(struct draft *draft);
void lanterns_hang(struct draft *draft);

/* Quake's measure of a sector's light, and the least that any place in the level gets. */
int lanterns_brightness(const struct sector *sector);
int lanterns_least(const struct level *level);
