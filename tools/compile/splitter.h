/* Chooses the planes of the BSP tree. */
#pragma once

#include "tools/compile/shape.h"

/* A plane that divides the pieces evenly and cuts few. Either a piece lies on it or both sides get
 * fewer than there were, so dividing again and again comes to an end. */
struct plane splitter_choose(struct pieces pieces, int depth);
