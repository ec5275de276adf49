/* Momentum, friction and gravity. A monster's own steps are in pursuit.c. */
#pragma once

#include "game/rules/game.h"

#define FLYING_CLIMB FIXED(4)

/* Zero if not. */
static inline uint32_t motion_is_due(const struct thing *thing)
{
    return thing->speed_x | thing->speed_y | thing->speed_z | (thing->figure.z ^ thing->floor) |
           (thing->flags & IS_CHARGING);
}

/* False if the thing is gone afterwards. */
bool motion_tick(struct game *game, struct thing *thing);
