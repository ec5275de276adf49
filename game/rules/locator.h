/* Finds the sector at a point, as level_leaf_at does, but without most of the descent: each cell
 * of a grid remembers the deepest node that holds all of it. */
#pragma once

#include "game/rules/stage.h"

/* False if memory runs out. */
bool locator_create(struct stage *stage);

struct sector *locator_sector(const struct stage *stage, struct point point);
