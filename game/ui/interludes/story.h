/* The text that is typed out between chapters, and the pictures that end DOOM's episodes. */
#pragma once

#include "game/rules/game.h"
#include "game/sound/cues.h"
#include "game/ui/graphics/easel.h"
#include "game/ui/wording/wording.h"

struct story {
    const char *text, *flat;
    int length;
    int picture_tic; /* within the phase: when an ending's picture takes over */
    int drawn;       /* how far the canvas has got: letters of the text, or the picture's step */
};

/* For a game in PHASE_STORY or PHASE_ENDING. The wording must stay as it is meanwhile. */
void story_begin(struct story *story, const struct game *game, const struct wording *wording);

/* Returns true in the tic in which the text gives way to a picture. */
bool story_tic(const struct story *story, const struct game *game, struct cues *cues);

/* Returns the area that changed. Draw afresh after story_begin, and when the picture comes. */
struct area story_draw(struct story *story, const struct easel *easel, const struct game *game,
                       bool afresh);
