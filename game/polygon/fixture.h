/* The map's entities at work. fixture.c sets them up from a table of classes, signals.c sets them
 * off, and movers.c moves those that move. Keys and flags mean what they do in Quake.
 *
 * There are no weapons, keys or monsters here, and none of them may be missed: what would have to
 * be shot or unlocked yields to a touch, and every monster counts as dead from the start. */
#pragma once

#include "game/polygon/outing.h"

enum fixture_kind {
    FIXTURE_MARK, /* a place for others to point at */
    FIXTURE_WALL,
    FIXTURE_DOOR, /* the movers are from here to FIXTURE_TRAIN */
    FIXTURE_SECRET_DOOR,
    FIXTURE_BUTTON,
    FIXTURE_LIFT,
    FIXTURE_TRAIN,
    FIXTURE_TRIGGER,
    FIXTURE_COUNTER,
    FIXTURE_TELEPORTER,
    FIXTURE_EXIT,
    FIXTURE_WIND,
    FIXTURE_PIT,
    FIXTURE_ITEM,
    FIXTURE_MONSTER,
    FIXTURE_KINDS
};

enum fixture_trait {
    TRAIT_SEEN = 1,
    TRAIT_SOLID = 2,
    TRAIT_TOUCHED = 4,  /* is set off by a body within its `reach` */
    TRAIT_SHOT = 8,     /* and by a shot */
    TRAIT_TOGGLES = 16, /* stays at either end until it is set off again */
};

enum fixture_phase { FIXTURE_AT_REST, FIXTURE_LEAVING, FIXTURE_AWAY, FIXTURE_RETURNING };

enum { FIXTURE_FOREVER = -1, FIXTURE_STOPS_MOST = 3 };

struct fixture {
    enum fixture_kind kind;
    int traits, flags;
    const struct polygon_entity *entity;
    const char *name, *target; /* either may be empty */
    bool gone, touched;        /* the second, during the last tic */

    int model;
    struct polygon_point displacement, last_displacement;
    struct polygon_box box, reach; /* the first is where the model is now */
    bool alternate;

    /* A mover goes from stop to stop, rests at the last for `wait` tics, and comes back. */
    struct polygon_point stops[FIXTURE_STOPS_MOST];
    int stop_count, heading; /* the stop that it is bound for */
    enum fixture_phase phase;
    float speed;
    int wait;
    int next_leaf; /* round a ring of the doors that open together */
    int corner;    /* the fixture that a train is bound for, or POLYGON_NONE */

    int timer;        /* tics until a mover goes on, or a trigger is ready, or a teleporter shuts */
    int signal_timer; /* tics until its targets are set off; 0 if they are not to be */
    int count;        /* signals that a counter still wants */
};

static inline bool fixture_has(const struct fixture *fixture, enum fixture_trait trait)
{
    return !fixture->gone && fixture->traits & trait;
}

/* ---- fixture.c ---- */

void fixtures_install(struct outing *outing);

float fixture_number(const struct outing *outing, const struct fixture *fixture, const char *key,
                     float otherwise);

/* A key that holds seconds. Any negative number is FIXTURE_FOREVER. */
int fixture_tics(const struct outing *outing, const struct fixture *fixture, const char *key,
                 float otherwise);

/* The way that its "angle" points, where -1 is up and -2 down. */
struct polygon_point fixture_direction(const struct outing *outing, const struct fixture *fixture);

/* The first with that name, or POLYGON_NONE. */
int fixture_named(const struct outing *outing, const char *name);

/* ---- fitting.c, once all fixtures have their names ---- */

/* `lip` is how much of a mover stays in sight when it has moved its own length. */
void fixture_fit(struct outing *outing, struct fixture *fixture, float lip);
void fixtures_link_doors(struct outing *outing);

/* ---- movers.c ---- */

void fixture_place(const struct outing *outing, struct fixture *fixture,
                   struct polygon_point displacement);

/* Sends it on its way, or keeps it where it has gone. */
void fixture_start(struct outing *outing, struct fixture *fixture);

void fixtures_move(struct outing *outing);

/* ---- signals.c ---- */

/* Has its targets set off, once its "delay" has passed. */
void fixture_signal(struct outing *outing, struct fixture *fixture);

enum fixture_poke { FIXTURE_ARM, FIXTURE_SHOT };

/* Sets off what the player is facing, if it can be. Returns whether it was at rest until then. */
bool fixtures_poke(struct outing *outing, enum fixture_poke poke);

void fixtures_touch(struct outing *outing);

/* Delivers the signals that are due. */
void fixtures_signal(struct outing *outing);
