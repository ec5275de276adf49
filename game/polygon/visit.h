/* The venue for compiled worlds. */
#pragma once

#include "game/app.h"
#include "game/polygon/outing.h"

enum { VISIT_NOTICE_SIZE = 200 };

struct visit {
    struct venue venue;
    struct app *app;
    struct arena arena;
    const char **paths; /* the files that it was opened with */
    int path_count;

    char path[FILE_PATH_SIZE]; /* of the world that is loaded */
    struct polygon_world *world;
    struct outing outing;
    struct polygon_renderer *renderer; /* made when it is first needed */
    int display_generation;
    struct mouse_swing {
        int32_t turn, pitch;
    } swing; /* in the last tic */

    char notice[VISIT_NOTICE_SIZE];
    int notice_tics;
};

/* The app's venue if it is of this kind. If not, says that `command` needs one. */
struct visit *visit_require(struct app *app, const char *command, struct error *error);

/* Whether a path's file, without its extension, has this name, with or without one. */
bool visit_file_is_named(const char *path, const char *name);
