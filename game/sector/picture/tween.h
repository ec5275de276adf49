/* Frames between tics. It notes where things, floors, ceilings, the eye and the weapon were before
 * a tic, and for the length of a frame puts them part of the way from there to where they are now.
 * So neither the rules nor the renderer know of it, and at one frame a tic it costs nothing.
 *
 *     tween_before_tic(tween, game);
 *     game_tick(game, commands, error);
 *     tween_after_tic(tween, game, turn_by_mouse);
 *     each frame:  tween_begin_frame(tween, fraction, turn_ahead);  draw;  tween_end_frame(tween);
 */
#pragma once

#include "game/rules/game.h"

struct tween_track {
    fixed *value, before, after;
    bool tied; /* to the track before it: if one has leapt, both have */
};

/* A zeroed struct moves nothing. */
struct tween {
    LIST(struct tween_track) tracks;
    struct thing *viewer; /* NULL while there is nothing to move */
    angle heading_before, heading_after;
    int frozen_before;
};

void tween_before_tic(struct tween *tween, struct game *game);

/* The player has already been shown the part of the turn that the mouse made. */
void tween_after_tic(struct tween *tween, const struct game *game, angle turn_by_mouse);

/* `turn_ahead` is what the mouse has asked for since the tic. Nothing but drawing may be done with
 * the game until the frame has ended. */
void tween_begin_frame(const struct tween *tween, fixed fraction, angle turn_ahead);
void tween_end_frame(const struct tween *tween);

/* Moves nothing until the next tic. */
static inline void tween_stop(struct tween *tween)
{
    tween->tracks.count = 0;
    tween->viewer = NULL;
}

void tween_release(struct tween *tween);
