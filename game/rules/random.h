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

/* From 1 to `sides`. */
static inline int random_roll(struct game *game, int sides)
{
    return random_byte(game) % sides + 1;
}
