#include "game/rules/roster.h"

#include <string.h>

#include "game/rules/game.h"
#include "game/rules/lights.h"
#include "game/rules/motion.h"
#include "game/rules/mover.h"
#include "game/rules/spawning.h"

enum { TOLERATED_GAPS = 16, LONGEST_NAP = UINT8_MAX, WORD = sizeof(uint32_t) };

/* ---- Naps ---- */

/* Returns its length: all but the last of the tics. */
static int begin_nap(struct roster *roster, int place, int tics)
{
    roster->actors.items[place]->nap = &roster->naps.items[place];
    return roster->naps.items[place] = int_clamp(tics - 1, 0, LONGEST_NAP);
}

void roster_wake_all(struct roster *roster)
{
    for (int i = 0; i < roster->actors.count; i++) {
        struct actor *actor = roster->actors.items[i];
        if (actor->kind == ACTOR_THING)
            thing_stir((struct thing *)actor);
        else if (actor->kind == ACTOR_LIGHT)
            ((struct light *)actor)->countdown += roster->naps.items[i];
        actor->nap = NULL;
        roster->naps.items[i] = 0;
    }
}

/* Takes a turn off each nap from `place` on, up to the first that is over, and returns its place.
 */
static int pass_over_nappers(uint8_t *naps, int place)
{
    const uint32_t ones = 0x01010101, high_bits = ones << 7;
    for (uint8_t *next = naps + place;; next += WORD) {
        uint32_t four;
        memcpy(&four, next, WORD);
        uint32_t zeros = (four - ones) & ~four & high_bits; /* its lowest bit marks the first */
        if (zeros) {
            int before = __builtin_ctz(zeros) / 8;
            four -= ones & ((1u << 8 * before) - 1);
            memcpy(next, &four, WORD);
            return next - naps + before;
        }
        four -= ones;
        memcpy(next, &four, WORD);
    }
}

/* ---- Turns ---- */

static void give_thing_its_turn(struct game *game, struct thing *thing, int place, bool respawn)
{
    thing->actor.nap = NULL;
    if (motion_is_due(thing) && !motion_tick(game, thing))
        return;
    if (thing->tics != FOREVER) {
        if (--thing->tics == 0)
            thing_enter_frame(game, thing, game->definitions.frames[thing->frame].next);
    } else if (respawn && thing->flags & IS_COUNTED_KILL) {
        spawning_tend_corpse(game, thing);
        return;
    }
    if (motion_is_due(thing) || thing->actor.kind != ACTOR_THING)
        return;
    if (thing->tics != FOREVER)
        thing->tics -= begin_nap(&game->stage.roster, place, thing->tics);
    else if (!respawn || !(thing->flags & IS_COUNTED_KILL))
        begin_nap(&game->stage.roster, place, INT32_MAX);
}

static void give_light_its_turn(struct game *game, struct light *light, int place)
{
    light_tick(game, light);
    light->countdown -= begin_nap(&game->stage.roster, place, light->countdown);
}

void roster_tick(struct game *game)
{
    struct roster *roster = &game->stage.roster;
    bool respawn = game->setup.respawn || game->setup.skill == SKILL_NIGHTMARE;
    int gaps = 0;
    for (int i = 0; (i = pass_over_nappers(roster->naps.items, i)) < roster->actors.count &&
                    !game->out_of_memory;
         i++) {
        struct actor *actor = roster->actors.items[i];
        if (actor->kind == ACTOR_THING)
            give_thing_its_turn(game, (struct thing *)actor, i, respawn);
        else if (actor->kind == ACTOR_LIGHT)
            give_light_its_turn(game, (struct light *)actor, i);
        else if (actor->kind == ACTOR_MOVER)
            mover_tick(game, (struct mover *)actor);
        else
            gaps++;
    }
    if (gaps > TOLERATED_GAPS)
        roster_close_ranks(roster);
}

/* ---- The list ---- */

void roster_add(struct game *game, struct actor *actor)
{
    struct roster *roster = &game->stage.roster;
    if (roster->naps.capacity - roster->naps.count < 1 + WORD)
        roster_wake_all(roster); /* the naps are about to move */
    actor->listed = true;
    if (!LIST_RESERVE(&roster->actors, 1) || !LIST_RESERVE(&roster->naps, 1 + WORD)) {
        game->out_of_memory = true;
        return;
    }
    roster->actors.items[roster->actors.count++] = actor;
    memset(&roster->naps.items[roster->naps.count++], 0, 1 + WORD);
}

void roster_close_ranks(struct roster *roster)
{
    int kept = 0;
    for (int i = 0; i < roster->actors.count; i++) {
        struct actor *actor = roster->actors.items[i];
        actor->listed = actor->kind != ACTOR_GONE;
        if (!actor->listed)
            continue;
        roster->actors.items[kept] = actor;
        roster->naps.items[kept] = roster->naps.items[i];
        if (actor->nap)
            actor->nap = &roster->naps.items[kept];
        kept++;
    }
    roster->actors.count = roster->naps.count = kept;
    memset(&roster->naps.items[kept], 0, WORD);
}

struct thing *roster_next_thing(const struct game *game, int *cursor)
{
    const struct roster *roster = &game->stage.roster;
    while (*cursor < roster->actors.count) {
        struct actor *actor = roster->actors.items[(*cursor)++];
        if (actor->kind == ACTOR_THING)
            return (struct thing *)actor;
    }
    return NULL;
}

void roster_release(struct roster *roster)
{
    LIST_RELEASE(&roster->actors);
    LIST_RELEASE(&roster->naps);
}
