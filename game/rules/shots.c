#include "game/rules/shots.h"

#include "game/rules/damage.h"
#include "game/rules/random.h"
#include "game/rules/ray.h"
#include "game/rules/triggers.h"

enum {
    SPATTER_SCATTER = FIXED_ONE / 64,
    STEEPEST_AIM = FIXED(100) / 160, /* the edge of the screen */
    ASSIST_ANGLE = 1 << 26,
    BEFORE_WALL = FIXED(4),
    BEFORE_THING = FIXED(10),
    HEAVY_BLEEDING = 13,
    SOME_BLEEDING = 9,
};

struct shot {
    struct stretch path;
    fixed z, range;
};

struct slopes {
    fixed bottom, top;
};

static struct shot cast(struct game *game, const struct thing *shooter, angle direction,
                        fixed range)
{
    struct point from = thing_point(shooter);
    struct point to = {from.x + fixed_whole(range) * angle_cosine(direction),
                       from.y + fixed_whole(range) * angle_sine(direction)};
    game->last_shot_was_melee = range == MELEE_RANGE;
    return (struct shot){ray_cast(game, from, to, RAY_LINES_AND_THINGS),
                         shooter->figure.z + (shooter->height >> 1) + FIXED(8), range};
}

/* The slopes that hit a thing, or that pass through a two-sided line. */
static struct slopes slopes_at(const struct shot *shot, const struct crossing *crossing)
{
    fixed distance = fixed_multiply(shot->range, crossing->fraction);
    const struct line *line = crossing->line;
    if (!line) {
        fixed feet = crossing->thing->figure.z - shot->z;
        return (struct slopes){fixed_divide(feet, distance),
                               fixed_divide(feet + crossing->thing->height, distance)};
    }
    struct gap gap = geometry_gap(line);
    struct slopes slopes = {INT32_MIN, INT32_MAX};
    if (line->front->floor != line->back->floor)
        slopes.bottom = fixed_divide(gap.bottom - shot->z, distance);
    if (line->front->ceiling != line->back->ceiling)
        slopes.top = fixed_divide(gap.top - shot->z, distance);
    return slopes;
}

static bool is_solid(const struct line *line)
{
    return !(line->flags & LINE_TWO_SIDED) || !line->back;
}

static bool is_shut(const struct line *line)
{
    struct gap gap = geometry_gap(line);
    return is_solid(line) || gap.bottom >= gap.top;
}

struct aim shot_aim(struct game *game, struct thing *shooter, angle direction, fixed range)
{
    struct shot shot = cast(game, shooter, direction, range);
    struct slopes open = {-STEEPEST_AIM, STEEPEST_AIM};
    for (int i = 0; i < game->stage.crossings.count && open.top > open.bottom; i++) {
        const struct crossing *crossing = &game->stage.crossings.items[i];
        if (crossing->thing == shooter)
            continue;
        if (crossing->line && is_shut(crossing->line))
            break;
        struct slopes here = slopes_at(&shot, crossing);
        struct slopes both = {int_max(open.bottom, here.bottom), int_min(open.top, here.top)};
        if (crossing->line)
            open = both;
        else if (here.top >= open.bottom && here.bottom <= open.top)
            return (struct aim){direction, (both.top + both.bottom) / 2, crossing->thing};
    }
    return (struct aim){direction, 0, NULL};
}

struct aim shot_assisted_aim(struct game *game, struct thing *shooter)
{
    static const int turns[] = {0, ASSIST_ANGLE, -ASSIST_ANGLE};
    for (int i = 0; i < COUNT_OF(turns); i++) {
        struct aim aim = shot_aim(game, shooter, shooter->figure.angle + turns[i], AIMING_RANGE);
        if (aim.target)
            return aim;
    }
    return (struct aim){shooter->figure.angle, 0, NULL};
}

static struct thing *spatter(struct game *game, enum thing_kind kind, struct point at, fixed z,
                             fixed rise)
{
    z += random_scatter(game, SPATTER_SCATTER);
    struct thing *thing = thing_spawn(game, kind, at, z);
    thing->speed_z = rise;
    thing_stagger(game, thing, USUAL_STAGGER);
    return thing;
}

void shot_puff(struct game *game, struct point at, fixed z)
{
    /* A fist makes no spark. Demo quirk: nor does a homing missile's trail, after a punch. */
    struct thing *puff = spatter(game, THING_PUFF, at, z, FIXED(1));
    if (game->last_shot_was_melee)
        thing_enter_frame(game, puff, FRAME_PUFF_SPAWN + 2);
}

static void bleed(struct game *game, struct point at, fixed z, int damage)
{
    struct thing *blood = spatter(game, THING_BLOOD, at, z, FIXED(2));
    if (damage < HEAVY_BLEEDING)
        thing_enter_frame(game, blood, FRAME_BLOOD_SPAWN + (damage < SOME_BLEEDING ? 2 : 1));
}

static bool is_sky(const struct level *level, const struct line *line, fixed z)
{
    return line->front->ceiling_picture == level->sky_flat &&
           (z > line->front->ceiling ||
            (line->back && line->back->ceiling_picture == level->sky_flat));
}

static void hit(struct game *game, const struct shot *shot, fixed slope, struct crossing crossing,
                int damage)
{
    fixed fraction =
        crossing.fraction - fixed_divide(crossing.line ? BEFORE_WALL : BEFORE_THING, shot->range);
    struct point at = {shot->path.x + fixed_multiply(shot->path.dx, fraction),
                       shot->path.y + fixed_multiply(shot->path.dy, fraction)};
    fixed z = shot->z + fixed_multiply(slope, fixed_multiply(fraction, shot->range));
    if (crossing.thing && !(crossing.thing->flags & IS_BLOODLESS))
        bleed(game, at, z, damage);
    else if (crossing.thing || !is_sky(game->stage.level, crossing.line, z))
        shot_puff(game, at, z);
}

static bool stops_at(const struct shot *shot, fixed slope, const struct crossing *crossing)
{
    if (crossing->line && is_solid(crossing->line))
        return true;
    struct slopes here = slopes_at(shot, crossing);
    bool within = here.bottom <= slope && slope <= here.top;
    return crossing->line ? !within : within;
}

void shot_fire(struct game *game, struct thing *shooter, struct aim aim, fixed range, int damage)
{
    struct shot shot = cast(game, shooter, aim.direction, range);
    for (int i = 0; i < game->stage.crossings.count; i++) {
        struct crossing crossing = game->stage.crossings.items[i];
        if (crossing.line && crossing.line->special)
            trigger_shoot(game, crossing.line, shooter);
        if (crossing.thing == shooter || !stops_at(&shot, aim.slope, &crossing))
            continue;
        hit(game, &shot, aim.slope, crossing, damage);
        if (crossing.thing)
            damage_deal(game, crossing.thing, shooter, shooter, damage);
        return;
    }
}
