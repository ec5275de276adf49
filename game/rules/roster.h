/* Everything that acts each tic, in the order of its making. The order decides who gets which
 * random number, so demos depend on it. What is made during a tic has its first turn in that tic.
 *
 * Most things and lights only count down to their next change. Such an actor takes a nap: the tics
 * are taken off its own count at once, and the roster counts them down in an array of bytes, four
 * at a time, without touching the actor. Whatever disturbs it gives back the tics that are left. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"

enum actor_kind { ACTOR_GONE, ACTOR_THING, ACTOR_MOVER, ACTOR_LIGHT };

/* The first member of a struct thing, mover or light. Set its kind to ACTOR_GONE to retire it. */
struct actor {
    uint8_t kind;
    bool listed;  /* its memory cannot be used again while it is */
    uint8_t *nap; /* its entry in the roster's naps; NULL unless it is taking one */
};

struct roster {
    LIST(struct actor *) actors;
    LIST(uint8_t) naps; /* the turns that each will skip; a word of zeros follows the last */
};

struct game;

void roster_add(struct game *game, struct actor *actor);

/* Gives each actor its turn. */
void roster_tick(struct game *game);

/* Drops those that are gone; not to be called during their turns. */
void roster_close_ranks(struct roster *roster);

/* Ends every nap, so that each actor's own count is true. */
void roster_wake_all(struct roster *roster);

void roster_release(struct roster *roster);

/* The first thing at or after *cursor, which starts at 0 and is moved past it; NULL at the end. */
struct thing *roster_next_thing(const struct game *game, int *cursor);
