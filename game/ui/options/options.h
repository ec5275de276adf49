/* The options menu. It changes the console's variables and bindings, and keeps what it changes. */
#pragma once

#include "game/display_choice.h"
#include "game/ui/menu.h"

struct app;

enum { OPTIONS_ROWS = 14 };

struct options_menu {
    struct menu settings, keys;
    bool on_keys_page;
    bool awaiting_key; /* for the action under the cursor */
    bool from_start_menu;
    enum key held; /* the last key pressed, until it is released */
    struct error notice;

    struct display_settings video;    /* as chosen, and not yet tried */
    struct display_settings fallback; /* during a trial */
    int trial_tics;                   /* left */
};

/* Adds the command `options`. */
void options_install(struct app *app);

/* Harmless if it is closed. */
void options_close(struct app *app);
