/* Chooses the wall along which a region is divided next. */
#pragma once

#include "world/walls/piece.h"

/* One of `pieces` that has something behind it, or NULL if the region is convex. Pieces that turn
 * out to have nothing behind them are marked as settled. `depth` is the region's in the tree. */
const struct piece *divider_choose(struct piece *pieces, int count, enum piece_grid grid,
                                   int depth);
