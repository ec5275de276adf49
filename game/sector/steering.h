/* Turns the player's intent into the simulation's command, at DOOM's paces. */
#pragma once

#include "game/input/intent.h"
#include "game/rules/player.h"

/* Starts zeroed. */
struct steering {
    int turning_tics; /* for which a turning key has been held */
    bool pause_asked; /* the next command pauses the game, or lets it go on */
};

struct player_command steering_command(struct steering *steering, const struct intent *intent,
                                       const struct player *player);
