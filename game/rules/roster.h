/* Everything that acts each tic, in the order of its making. The order decides who gets which
 * random number, so demos depend on it. What is made during a tic has its first turn in that tic.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"

enum actor_kind { ACTOR_GONE, ACTOR_THING, ACTOR_MOVER, ACTOR_LIGHT };

/* The first member of a struct thing, mover or light. Set its kind to ACTOR_GONE to retire it. */
struct actor {
    uint8_t kind;
    bool still;  /* a thing that is known to need no more than its tics counted: see thing_stir */
    bool listed; /* its memory cannot be used again while it is */
};

typedef LIST(struct actor *) actor_list;

struct game;

void roster_add(struct game *game, struct actor *actor);

/* Gives each actor its turn. */
void roster_tick(struct game *game);

/* Drops those that are gone; not to be called during their turns. */
void roster_close_ranks(actor_list *roster);

/* The first thing at or after *cursor, which starts at 0 and is moved past it; NULL at the end. */
struct thing *roster_next_thing(const struct game *game, int *cursor);
