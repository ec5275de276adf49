/* What there is to play: the linked-in levels, and the files in the game folder. Nothing here reads
 * more of a file than its start and its directory. */
#pragma once

#include "base/builtin.h"
#include "base/file.h"
#include "base/list.h"
#include "game/console/console.h"
#include "world/content.h"
#include "world/wad/wad.h"

/* Heads the listing, and lies behind the start menu. */
#define LIBRARY_SHOWCASE BUILTIN_FOLDER "/court.bsp"

struct library {
    char folder[VARIABLE_TEXT_SIZE];
};

struct library_entry {
    const char *path;
    enum content_kind kind; /* CONTENT_UNKNOWN for a damaged file that is named like a game */
    bool linked_in;
};

/* Linked-in levels first, then by kind and name. A zeroed struct is empty. */
struct library_listing {
    struct arena arena;
    LIST(struct library_entry) entries;
};

/* A WAD's levels, in order of name. */
struct library_levels {
    struct library_level {
        char name[WAD_NAME_LENGTH + 1];
    } * items;
    int count;
};

void library_install(struct library *library, struct console *console);

/* On failure the listing holds what was found so far, and must still be released. */
bool library_list(const struct library *library, struct library_listing *listing,
                  struct error *error);
void library_release(struct library_listing *listing);

bool library_wad_levels(const char *path, struct arena *arena, struct library_levels *levels,
                        struct error *error);

/* Finds a file, in any letter case, by its path from the game folder, or else from that folder's
 * `maps` or `config`, or else from the root. */
bool library_find(const struct library *library, const char *name, char path[FILE_PATH_SIZE]);

/* Finds a file that `map NAME` may mean: one that is linked in, or in the game folder, with or
 * without its extension. */
bool library_find_map(const struct library *library, const char *name, char path[FILE_PATH_SIZE]);

/* Finds an IWAD that has the level. Freedoom is preferred. */
bool library_find_iwad(const struct library *library, const char *level, char path[FILE_PATH_SIZE]);
