/* The player's body: a box that walks, swims and flies. */
#pragma once

#include "game/polygon/outing.h"
#include "world/polygon/trace.h"

void body_turn(struct body *body, const struct intent *intent, const struct outing_manner *manner);
void body_move(struct outing *outing, const struct intent *intent,
               const struct outing_manner *manner);

/* ---- Collision, in obstacles.c ---- */

struct bump {
    struct polygon_trace trace;
    int obstacle; /* a fixture, OUTING_WORLD or OUTING_NOTHING */
};

struct polygon_box body_box(struct polygon_point origin);
bool boxes_meet(const struct polygon_box *a, const struct polygon_box *b);
struct polygon_box box_moved(const struct polygon_box *box, struct polygon_point by);

/* Moves a box until it meets the world or a solid fixture. `ignored` is one not to meet, or
 * OUTING_NOTHING. */
struct bump obstacles_trace(const struct outing *outing, const struct polygon_box *box,
                            struct polygon_point move, int ignored);

/* Moves the body as far as it can go that way. */
struct bump body_shift(struct outing *outing, struct polygon_point move, int ignored);

/* Moves the body at its velocity for one tic, along whatever it meets. Returns whether that was
 * something too steep to walk up. */
bool body_slide(struct outing *outing);

bool body_can_stand_on(const struct bump *bump);

/* Lifts the body out of the floor, if it has been put a little way into it. */
void body_work_free(struct outing *outing);

/* The polygon_contents at this height above the body's origin. */
int body_contents_at(const struct outing *outing, float height);

/* Looks up or down by that angle, as far as straight up or down. */
void body_tilt(struct space_attitude *attitude, int64_t tilt);
