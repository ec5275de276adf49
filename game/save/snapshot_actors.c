/* The roster in its order, the movers and lights in it, and the switches that will spring back. */
#include "game/rules/lights.h"
#include "game/rules/mover.h"
#include "game/save/snapshot.h"

_Static_assert(QUIET_CRUSHER == 34 && LIGHT_FIRE == 4, "saves hold these numbers: only append");

enum { SWITCH_PLACES = 3 };

static void describe_mover(struct snapshot *snapshot, struct mover *mover)
{
    struct archive *archive = snapshot->archive;
    struct stage *stage = &snapshot->game->stage;
    SNAPSHOT_INDEX(archive, mover->sector, stage->level->sectors, stage->level->sector_count);
    struct sector_state *state = stage_sector(stage, mover->sector);
    if (archive_flag(archive, state->mover == mover))
        state->mover = mover;
    ARCHIVE_RANGE(archive, mover->kind, 0, MOVEMENT_COUNT - 1);
    ARCHIVE_RANGE(archive, mover->heading, HEADING_DOWN, HEADING_UP);
    ARCHIVE_RANGE(archive, mover->heading_after_rest, HEADING_DOWN, HEADING_UP);
    ARCHIVE_FLAG(archive, mover->halted);
    ARCHIVE(archive, mover->low);
    ARCHIVE(archive, mover->high);
    ARCHIVE(archive, mover->speed);
    ARCHIVE(archive, mover->rest_tics);
    ARCHIVE(archive, mover->countdown);
    ARCHIVE(archive, mover->new_special);
    snapshot_picture(snapshot, ART_FLAT, &mover->new_picture, PICTURE_NONE);
}

static void describe_light(struct snapshot *snapshot, struct light *light)
{
    struct archive *archive = snapshot->archive;
    const struct level *level = snapshot->game->stage.level;
    SNAPSHOT_INDEX(archive, light->sector, level->sectors, level->sector_count);
    ARCHIVE_RANGE(archive, light->kind, LIGHT_FAULTY, LIGHT_FIRE);
    ARCHIVE(archive, light->dim);
    ARCHIVE(archive, light->bright);
    ARCHIVE(archive, light->countdown);
    ARCHIVE(archive, light->drift);
}

static void describe_thing_turn(struct snapshot *snapshot, struct thing *thing)
{
    snapshot_reference(snapshot, &thing);
    if (snapshot->archive->reading &&
        archive_require(snapshot->archive, thing && !thing->actor.listed, "a thing acts twice")) {
        thing->actor.kind = ACTOR_THING;
        roster_add(snapshot->game, &thing->actor);
    }
}

/* In writing, NULL marks the end. In reading it stands for one that is yet to be made. Returns
 * false at the end. */
static bool describe_actor(struct snapshot *snapshot, struct actor *actor)
{
    enum actor_kind kind = actor ? actor->kind : ACTOR_GONE;
    ARCHIVE_RANGE(snapshot->archive, kind, ACTOR_GONE, ACTOR_LIGHT);
    if (kind == ACTOR_THING) {
        describe_thing_turn(snapshot, (struct thing *)actor);
    } else if (kind == ACTOR_MOVER) {
        struct mover *mover = actor ? (struct mover *)actor : mover_enlist(snapshot->game);
        if (mover)
            describe_mover(snapshot, mover);
    } else if (kind == ACTOR_LIGHT) {
        struct light *light = actor ? (struct light *)actor : light_enlist(snapshot->game);
        if (light)
            describe_light(snapshot, light);
    }
    return kind != ACTOR_GONE && !snapshot->game->out_of_memory;
}

static void describe_switch(struct snapshot *snapshot, struct pressed_switch *pressed)
{
    const struct level *level = snapshot->game->stage.level;
    SNAPSHOT_INDEX(snapshot->archive, pressed->line, level->lines, level->line_count);
    struct side *side = pressed->line->sides[0];
    picture_id *places[SWITCH_PLACES] = {&side->upper, &side->middle, &side->lower};
    int place = pressed->place == &side->upper ? 0 : pressed->place == &side->middle ? 1 : 2;
    pressed->place = places[ARCHIVE_RANGE(snapshot->archive, place, 0, SWITCH_PLACES - 1)];
    snapshot_picture(snapshot, ART_WALL, &pressed->picture, PICTURE_NONE);
    ARCHIVE(snapshot->archive, pressed->tics);
}

void snapshot_actors(struct snapshot *snapshot)
{
    struct stage *stage = &snapshot->game->stage;
    for (int i = 0, count = stage->roster.actors.count; i < count; i++) {
        if (stage->roster.actors.items[i]->kind != ACTOR_GONE)
            describe_actor(snapshot, stage->roster.actors.items[i]);
    }
    /* When reading, the roster was empty, and this fills it. */
    while (describe_actor(snapshot, NULL))
        continue;

    SNAPSHOT_LENGTH(snapshot->archive, &stage->switches);
    for (int i = 0; i < stage->switches.count; i++)
        describe_switch(snapshot, &stage->switches.items[i]);
}
