/* Whether one thing can see another. */
#pragma once

#include "game/rules/stage.h"

/* False if memory runs out. */
bool sight_create(struct stage *stage);

/* Whether any of the other's height shows from the looker's eyes, whichever way it faces. */
bool sight_is_clear(struct stage *stage, struct thing *looker, const struct thing *other);
