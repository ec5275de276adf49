/* Turns the player's intent into the simulation's command, at DOOM's paces. */
#pragma once

#include "game/input/controls.h"
#include "game/rules/game.h"

/* Starts zeroed. */
struct steering {
    int turning_tics; /* for which a turning key has been held */
    bool pause_asked; /* the next command pauses the game, or lets it go on */
};

/* `controls` gives the speeds. None makes the player faster than DOOM's run. */
struct player_command steering_command(struct steering *steering, const struct controls *controls,
                                       const struct intent *intent, const struct player *player);

/* The part of the heading's change that the mouse will make, if this intent is obeyed now. */
angle steering_mouse_turn(const struct intent *intent, const struct game *game);
