/* A walk through any polygon world, the same every time, for timing. It is made of legs: one from
 * the start, and the others from places spread among the map's items and monsters. On each the
 * player runs wherever there is most room, looking a little up and down. */
#pragma once

#include "game/polygon/outing.h"

enum { RAMBLE_LEGS = 16, RAMBLE_LEG_TICS = 105, RAMBLE_TICS = RAMBLE_LEGS * RAMBLE_LEG_TICS };

/* A zeroed struct is at the beginning. */
struct ramble {
    int tics;
    int32_t turn; /* each tic */
};

/* Runs one tic of the outing, unless the walk is over. */
bool ramble_tic(struct ramble *ramble, struct outing *outing);
