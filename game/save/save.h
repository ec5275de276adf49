/* A saved game as bytes. docs/playing.md describes the format. Loading builds a new game beside
 * whatever is being played, so a save that is refused changes nothing. Messages do not name the
 * file: the caller knows it. */
#pragma once

#include "game/rules/game.h"
#include "game/save/archive.h"

enum { SAVE_VERSION = 1, SAVE_TITLE_SIZE = 24, SAVE_FILES_SIZE = 4096 };

/* What can be known of a save without its game's files. */
struct save_label {
    uint32_t game; /* tells one set of files from another */
    int serial;    /* the higher, the newer: the machine may have no clock */
    char title[SAVE_TITLE_SIZE];
    char files[SAVE_FILES_SIZE]; /* their names, each ended by a newline */
};

struct saved_state {
    struct game *game;
    uint8_t *lines_seen; /* on the automap: a byte for each of the level's lines, or NULL */
};

/* The caller gives bytes->data to list_free. The game is left as it was. */
bool save_encode(const struct save_label *label, struct saved_state state, struct bytes *bytes,
                 struct error *error);

/* A save that is known to be whole. Its bytes must outlive it. */
struct save {
    struct save_label label;
    int version;
    struct archive rest;
};

bool save_open(struct save *save, struct bytes bytes, struct error *error);

/* The new game is the caller's. `lines_seen` lasts as long as the game's present level. */
bool save_restore(const struct save *save, struct content *content,
                  const struct definitions *definitions, struct saved_state *state,
                  struct error *error);
