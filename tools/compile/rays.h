/* Follows rays of light through a world's first model. Doors and lifts cast no shadows. */
#pragma once

#include "world/brush/vector.h"
#include "world/polygon/world.h"

enum ray_end { RAY_ARRIVES, RAY_BLOCKED, RAY_MEETS_SKY };

enum ray_end ray_follow(const struct polygon_world *world, struct vector from, struct vector to);

bool ray_can_start_at(const struct polygon_world *world, struct vector point);
