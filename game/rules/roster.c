#include "game/rules/roster.h"

#include "game/rules/game.h"
#include "game/rules/lights.h"
#include "game/rules/motion.h"
#include "game/rules/mover.h"
#include "game/rules/spawning.h"

enum { TOLERATED_GAPS = 16 };

void roster_add(struct game *game, struct actor *actor)
{
    struct actor **slot = LIST_ADD(&game->stage.roster);
    actor->listed = true;
    if (slot)
        *slot = actor;
    else
        game->out_of_memory = true;
}

static void give_thing_its_turn(struct game *game, struct thing *thing, bool respawn)
{
    if (motion_is_due(thing) && !motion_tick(game, thing))
        return;
    if (thing->tics != FOREVER) {
        if (--thing->tics == 0)
            thing_enter_frame(game, thing, game->definitions.frames[thing->frame].next);
    } else if (respawn && thing->flags & IS_COUNTED_KILL) {
        spawning_tend_corpse(game, thing);
        return;
    }
    bool may_return = respawn && thing->tics == FOREVER;
    thing->actor.still = !motion_is_due(thing) & (thing->actor.kind == ACTOR_THING) & !may_return;
}

/* Most things, most of the time, are still. This gives a run of them their turns, and returns the
 * first actor that needs more. */
static int pass_over_still_things(const actor_list *roster, int first)
{
    struct actor *const *next = roster->items + first, *const *end = roster->items + roster->count;
    for (; next < end && (*next)->still; next++) {
        struct thing *thing = (struct thing *)*next;
        int tics = thing->tics - (thing->tics != FOREVER);
        if (tics == 0)
            break;
        thing->tics = tics;
    }
    return next - roster->items;
}

void roster_tick(struct game *game)
{
    actor_list *roster = &game->stage.roster;
    bool respawn = game->setup.respawn || game->setup.skill == SKILL_NIGHTMARE;
    int gaps = 0;
    for (int i = 0; (i = pass_over_still_things(roster, i)) < roster->count && !game->out_of_memory;
         i++) {
        struct actor *actor = roster->items[i];
        if (actor->kind == ACTOR_THING)
            give_thing_its_turn(game, (struct thing *)actor, respawn);
        else if (actor->kind == ACTOR_LIGHT)
            light_tick(game, (struct light *)actor);
        else if (actor->kind == ACTOR_MOVER)
            mover_tick(game, (struct mover *)actor);
        else
            gaps++;
    }
    if (gaps > TOLERATED_GAPS)
        roster_close_ranks(roster);
}

void roster_close_ranks(actor_list *roster)
{
    int kept = 0;
    for (int i = 0; i < roster->count; i++) {
        roster->items[i]->listed = roster->items[i]->kind != ACTOR_GONE;
        if (roster->items[i]->listed)
            roster->items[kept++] = roster->items[i];
    }
    roster->count = kept;
}

struct thing *roster_next_thing(const struct game *game, int *cursor)
{
    const actor_list *roster = &game->stage.roster;
    while (*cursor < roster->count) {
        struct actor *actor = roster->items[(*cursor)++];
        if (actor->kind == ACTOR_THING)
            return (struct thing *)actor;
    }
    return NULL;
}
