/* Which score belongs to which level. */
#pragma once

#include "world/wad/wad.h"

/* Gives the name of the lump, which need not exist. */
void playlist_score_of(const struct wad *wad, const char *level, char lump[WAD_NAME_LENGTH + 1]);
