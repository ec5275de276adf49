/* Movements that take several sectors. Each returns false if it found none to start from. */
#pragma once

#include "game/rules/mover.h"

/* From each tagged sector, a flight of steps: the next lies behind the first line that faces into
 * the last, and has the same floor picture. */
bool construction_raise_stairs(struct game *game, enum movement_kind step, int tag);

/* Each tagged sector sinks, and the ring around it rises, to the floor outside the ring. */
bool construction_level_donut(struct game *game, int tag);
