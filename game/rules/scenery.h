/* Walls and flats that animate or scroll. Nothing else in the rules depends on them. */
#pragma once

#include "game/rules/stage.h"

/* Also makes stage->substitutes. False if memory runs out. */
bool scenery_create(struct stage *stage, const struct content *content);

void scenery_tick(struct stage *stage);

/* Sets stage->substitutes as they are at that time. */
void scenery_animate(struct stage *stage, int time);
