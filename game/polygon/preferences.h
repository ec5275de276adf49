/* The console's side of game/polygon: settings, which outlast any one venue, and commands. */
#pragma once

#include <stdbool.h>

struct app;

struct polygon_preferences {
    bool lights, flying, ghostly;
};

void polygon_preferences_install(struct app *app);
