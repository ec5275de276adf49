/* A game's state in one line, by which two engines or two machines can be compared tic by tic. */
#pragma once

#include "game/rules/game.h"

enum { TRACE_LINE_SIZE = 112 };

/* "tic x y z angle health random things sum": the first player's place and health, the random
 * index, the number of things, and the sum of their coordinates and health. No newline. */
void trace_line(const struct game *game, char line[TRACE_LINE_SIZE]);
