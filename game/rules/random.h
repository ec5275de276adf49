/* The game's luck: a fixed ring of 256 bytes. Demos depend on the order of the draws, and C leaves
 * the order within an expression open, so never draw twice in one. */
#pragma once

#include "game/rules/game.h"

extern const uint8_t random_ring[256];

static inline int random_byte(struct game *game)
{
    return random_ring[++game->random_index];
}

/* From -255 to 255, likelier near zero. */
static inline int random_spread(struct game *game)
{
    int first = random_byte(game);
    return first - random_byte(game);
}

/* The same in steps of this size. */
static inline int32_t random_scatter(struct game *game, int32_t step)
{
    return random_spread(game) * step;
}

/* From 1 to `sides`. */
static inline int random_roll(struct game *game, int sides)
{
    return random_byte(game) % sides + 1;
}
