/* The intermission's tables: for one player, for a team and for a deathmatch. */
#pragma once

#include "game/rules/game.h"
#include "game/ui/graphics/collage.h"

/* Adds the table that suits the game, with the numbers counted so far. */
void scores_add(struct collage *collage, const struct easel *easel, const struct game *game);
