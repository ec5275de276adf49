#include "game/sound/playlist.h"

#include "game/rules/setup.h"

enum { BORROWING_EPISODE = 4 };

static const char sequel_scores[][7] = {
    "RUNNIN", "STALKS", "COUNTD", "BETWEE", "DOOM",   "THE_DA", "SHAWN",  "DDTBLU",
    "IN_CIT", "DEAD",   "STLKS2", "THEDA2", "DOOM2",  "DDTBL2", "RUNNI2", "DEAD2",
    "STLKS3", "ROMERO", "SHAWN2", "MESSAG", "COUNT2", "DDTBL3", "AMPIE",  "THEDA3",
    "ADRIAN", "MESSG2", "ROMER2", "TENSE",  "SHAWN3", "OPENIN", "EVIL",   "ULTIMA",
};

/* The fourth episode came without music of its own. */
static const char borrowed_scores[][5] = {"E3M4", "E3M2", "E3M3", "E1M5", "E2M7",
                                          "E2M4", "E2M6", "E2M5", "E1M9"};

void playlist_score_of(const struct wad *wad, const char *level, char lump[WAD_NAME_LENGTH + 1])
{
    struct level_number number = level_number_of(level);
    text_format(lump, WAD_NAME_LENGTH + 1, "D_%s", level);
    if (number.map == 0 || wad_find(wad, lump) != WAD_NONE)
        return;
    if (text_starts_with(level, "MAP"))
        text_format(lump, WAD_NAME_LENGTH + 1, "D_%s",
                    sequel_scores[(number.map - 1) % COUNT_OF(sequel_scores)]);
    else if (number.episode == BORROWING_EPISODE)
        text_format(lump, WAD_NAME_LENGTH + 1, "D_%s",
                    borrowed_scores[(number.map - 1) % COUNT_OF(borrowed_scores)]);
}
