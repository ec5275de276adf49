/* The console's side of game/polygon: settings, which outlast any one venue, and commands. */
#pragma once

#include <stdbool.h>

struct app;

struct polygon_preferences {
    bool lights, mouse_look, flying, ghostly;
    int move_speed, turn_speed; /* in thousandths */
};

void polygon_preferences_install(struct app *app);
