/* Gathers keys and mouse motion, through the bindings, into an intent for each tic. */
#pragma once

#include "game/input/bindings.h"

struct controls {
    struct bindings bindings;
    bool down[KEY_COUNT];
    struct intent gathered; /* since the last tic */

    int mouse_speed;
    bool always_run;
};

void controls_install(struct controls *controls, struct console *console);

/* May run console commands. */
void controls_input(struct controls *controls, const struct input *input);

/* Ends one tic and starts the next. */
struct intent controls_take(struct controls *controls);
