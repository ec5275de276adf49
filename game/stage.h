/* A stage is what is being played: a set of files, opened as one kind of world. The main loop knows
 * it only by these methods. Each kind embeds a struct stage as the first member of its own. */
#pragma once

#include "base/angle.h"
#include "base/error.h"
#include "game/input/intent.h"
#include "world/content.h"

struct app;

struct stage {
    const struct stage_kind *kind;
    const struct palette *palette;
    int tint; /* which of the palette's tints the last frame is shown in */
};

/* The eye, in DOOM's units and directions. */
struct stage_place {
    int x, y, z, degrees;
};

/* A stage on which a method has failed is only closed. */
struct stage_kind {
    bool (*takes)(enum content_kind first_file);

    struct stage *(*open)(struct app *app, const char *const *paths, int count,
                          struct error *error);
    void (*close)(struct stage *stage);

    bool (*has_level)(const struct stage *stage, const char *name);

    /* Starts afresh in that level, or for NULL wherever the files begin. Follows `open`. */
    bool (*start)(struct stage *stage, const char *level, struct error *error);

    bool (*tic)(struct stage *stage, const struct intent *intent, struct error *error);

    /* Fills the app's canvas with the moment `fraction` of the way through the last tic. */
    bool (*draw)(struct stage *stage, fixed fraction, struct error *error);

    struct stage_place (*where)(const struct stage *stage);
};

extern const struct stage_kind sector_stage_kind;
