#include "game/rules/arch_vile.h"

#include "game/rules/blocks.h"
#include "game/rules/collision.h"
#include "game/rules/damage.h"
#include "game/rules/geometry.h"
#include "game/rules/locator.h"
#include "game/rules/monsters.h"
#include "game/rules/pursuit.h"
#include "game/rules/sight.h"

enum { FLAME_DISTANCE = FIXED(24), FLAME_DAMAGE = 20, FLAME_BLAST = 70, FLAME_LIFT = FIXED(1000) };

struct corpse_search {
    struct point at;
    struct thing *found;
};

static bool passes_over(struct game *game, struct thing *corpse, void *context)
{
    struct corpse_search *search = context;
    if (!(corpse->flags & IS_CORPSE) || corpse->tics != FOREVER)
        return true;
    const struct thing_type *types = game->definitions.things, *type = &types[corpse->type];
    fixed reach = type->radius + types[THING_ARCH_VILE].radius;
    if (!type->raise_frame || int_abs(corpse->figure.x - search->at.x) > reach ||
        int_abs(corpse->figure.y - search->at.y) > reach)
        return true;
    corpse->speed_x = corpse->speed_y = 0;
    search->found = corpse;
    return !collision_is_clear(game, corpse, thing_point(corpse));
}

static void revive(struct game *game, struct thing *vile, struct thing *corpse)
{
    const struct thing_type *type = &game->definitions.things[corpse->type];
    struct thing *enemy = vile->target;
    vile->target = corpse;
    monster_face(game, vile);
    vile->target = enemy;
    thing_enter_frame(game, vile, FRAME_ARCH_VILE_REVIVE);

    event_sound(game, corpse, SOUND_SLOP);
    thing_enter_frame(game, corpse, type->raise_frame);
    corpse->height <<= 2; /* demo quirk: a crushed corpse has no size, and rises as a ghost */
    corpse->flags = type->flags;
    corpse->health = type->health;
    corpse->target = NULL;
}

void arch_vile_chase_or_revive(struct game *game, struct thing *vile)
{
    struct corpse_search search = {pursuit_next_place(game, vile), NULL};
    struct box box = geometry_square(search.at, BLOCKS_THING_REACH);
    struct block_range range = blocks_under(&game->stage.level->blockmap, &box, BLOCKS_THING_REACH);
    if (vile->course == COURSE_NONE ||
        blocks_visit_things(game, &game->stage, range, passes_over, &search))
        monster_chase(game, vile);
    else
        revive(game, vile, search.found);
}

void arch_vile_flame_follow(struct game *game, struct thing *flame)
{
    const struct thing *victim = flame->quarry;
    if (!victim || !flame->target || !sight_is_clear(&game->stage, flame->target, victim))
        return;
    struct point at = geometry_step(thing_point(victim), victim->figure.angle, FLAME_DISTANCE);
    thing_relocate(game, flame, at, locator_sector(&game->stage, at));
    flame->figure.z = victim->figure.z;
}

void arch_vile_kindle_flame(struct game *game, struct thing *vile)
{
    struct thing *victim = vile->target;
    if (!victim)
        return;
    monster_face(game, vile);
    /* Demo quirk: x is given twice, so the flame keeps the floor and ceiling of some other place.
     */
    struct point at = {victim->figure.x, victim->figure.x};
    struct thing *flame = vile->quarry = thing_spawn(game, THING_FLAME, at, victim->figure.z);
    flame->target = vile;
    flame->quarry = victim;
    arch_vile_flame_follow(game, flame);
}

void arch_vile_detonate_flame(struct game *game, struct thing *vile)
{
    struct thing *victim = vile->target, *flame = vile->quarry;
    monster_face(game, vile);
    if (!victim || !sight_is_clear(&game->stage, vile, victim))
        return;
    event_sound(game, vile, SOUND_BAREXP);
    damage_deal(game, victim, vile, vile, FLAME_DAMAGE);
    thing_stir(victim);
    victim->speed_z = damage_speed_of_blow(game, victim, FLAME_LIFT);
    if (!flame)
        return;
    /* Demo quirk: the flame moves between the two, but stays in its old sector for sight. */
    struct point offset = geometry_step((struct point){0, 0}, vile->figure.angle, FLAME_DISTANCE);
    flame->figure.x = victim->figure.x - offset.x;
    flame->figure.y = victim->figure.y - offset.y;
    damage_blast(game, flame, vile, FLAME_BLAST);
}
