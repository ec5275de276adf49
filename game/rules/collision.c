#include "game/rules/collision.h"

#include "game/rules/blocks.h"
#include "game/rules/damage.h"
#include "game/rules/geometry.h"
#include "game/rules/locator.h"
#include "game/rules/pickups.h"
#include "game/rules/random.h"
#include "game/rules/triggers.h"

enum { IMPACT_DIE = 8, SPECIALS_ROOM = 8 };

static void strike(struct game *game, struct thing *victim, struct thing *cause,
                   struct thing *culprit)
{
    int damage = random_roll(game, IMPACT_DIE) * game->definitions.things[cause->type].damage;
    game->stage.probe.interrupted++;
    damage_deal(game, victim, cause, culprit, damage);
    game->stage.probe.interrupted--;
}

static void end_charge(struct game *game, struct thing *victim)
{
    strike(game, victim, game->stage.probe.thing, game->stage.probe.thing);
    struct thing *stopped = game->stage.probe.thing; /* by now perhaps the victim */
    stopped->flags &= ~IS_CHARGING;
    thing_halt(stopped);
    game->stage.probe.interrupted++;
    thing_enter_frame(game, stopped, game->definitions.things[stopped->type].spawn_frame);
    game->stage.probe.interrupted--;
}

static bool missile_passes(struct game *game, struct thing *missile, struct thing *other)
{
    const struct definitions *definitions = &game->definitions;
    struct thing *maker = missile->target;
    if (missile->figure.z > other->figure.z + other->height ||
        missile->figure.z + missile->height < other->figure.z || other == maker)
        return true;
    if (maker && other->type != THING_PLAYER && !definitions->tuning.missiles_hurt_own_species &&
        definitions->things[maker->type].species == definitions->things[other->type].species)
        return false;
    if (!(other->flags & IS_SHOOTABLE))
        return !(other->flags & IS_SOLID);
    strike(game, other, missile, maker);
    return false;
}

static inline bool passes_thing(struct game *game, struct thing *other, void *context)
{
    const struct probe *probe = context;
    struct thing *thing = probe->thing;
    if (!collision_probe_overlaps(probe, other) ||
        !(other->flags & (IS_SOLID | IS_PICKUP | IS_SHOOTABLE)))
        return true;
    if (thing->flags & IS_CHARGING) {
        end_charge(game, other);
        return false;
    }
    if (thing->flags & IS_MISSILE)
        return missile_passes(game, thing, other);
    bool solid = other->flags & IS_SOLID;
    if (other->flags & IS_PICKUP && probe->flags & IS_COLLECTOR)
        pickup_touch(game, other, thing);
    return !solid;
}

/* Demo quirk: DOOM had room for eight special lines, and wrote the addresses of the next four over
 * the box being tested. These are the addresses that its lines usually had. */
static void note_special(struct game *game, struct probe *probe, struct line *line)
{
    enum { FIRST_LINE_ADDRESS = 0x01c09c98, LINE_SIZE = 0x3e };
    fixed *overwritten[] = {&probe->box.top, &probe->box.bottom, &probe->box.left,
                            &probe->box.right};
    int excess = probe->specials.count - SPECIALS_ROOM;
    if (excess >= 0 && excess < COUNT_OF(overwritten))
        *overwritten[excess] = FIRST_LINE_ADDRESS + (line - game->stage.level->lines) * LINE_SIZE;

    struct line **slot = LIST_ADD(&probe->specials);
    if (slot)
        *slot = line;
    else
        game->out_of_memory = true;
}

static bool passes_line(struct game *game, struct probe *probe, struct line *line)
{
    const struct thing *thing = probe->thing;
    int barriers = thing->player ? LINE_BLOCKS : LINE_BLOCKS | LINE_BLOCKS_MONSTERS;
    if (!line->back || (line->flags & barriers && !(thing->flags & IS_MISSILE)))
        return false;
    struct gap gap = geometry_gap(line);
    if (gap.top < probe->ceiling) {
        probe->ceiling = gap.top;
        probe->ceiling_line = line;
    }
    probe->floor = int_max(probe->floor, gap.bottom);
    probe->lowest_floor =
        int_min(probe->lowest_floor, int_min(line->front->floor, line->back->floor));
    if (line->special)
        note_special(game, probe, line);
    return true;
}

static void forget_lines(struct probe *probe)
{
    probe->box = geometry_square(probe->at, probe->thing->radius);
    probe->floor = INT32_MIN;
    probe->ceiling = probe->lowest_floor = INT32_MAX;
    probe->ceiling_line = NULL;
    probe->specials.count = 0;
}

static bool has_met_lines(const struct probe *probe)
{
    return probe->lowest_floor != INT32_MAX;
}

static bool passes_block_lines(struct game *game, struct probe *probe)
{
    struct stage *stage = &game->stage;
    const struct blockmap *map = &stage->level->blockmap;
    struct line *lines = stage->level->lines;
    struct block_range range = blocks_under(map, &probe->box, 0);
    stage->visit++;
    for (int x = range.left; x <= range.right; x++)
        for (int y = range.bottom; y <= range.top; y++)
            for (const int32_t *n = blocks_lines(map, x, y); *n >= 0; n++)
                if (blocks_first_visit(stage, *n) &&
                    geometry_line_cuts_box(&lines[*n], &probe->box) &&
                    !passes_line(game, probe, &lines[*n]))
                    return false;
    return true;
}

/* Meets the same lines in the same order as passes_block_lines, from a much shorter list. */
static bool passes_lines(struct game *game, struct probe *probe)
{
    struct stage *stage = &game->stage;
    const struct near_line *near = locator_near_lines(stage, probe->at, probe->thing->radius);
    if (!near)
        return passes_block_lines(game, probe);
    for (stage->visit++; near->line >= 0; near++) {
        struct line *line = &stage->level->lines[near->line];
        if (!geometry_near_boxes_overlap(&probe->box, &near->window) ||
            !geometry_line_divides_box(line, &probe->box) || !blocks_first_visit(stage, near->line))
            continue;
        if (!passes_line(game, probe, line))
            return false;
        if (probe->specials.count > SPECIALS_ROOM) { /* the box now reaches beyond the list */
            forget_lines(probe);
            return passes_block_lines(game, probe);
        }
    }
    return true;
}

void collision_aim_probe(struct game *game, struct thing *thing, struct point at)
{
    struct probe *probe = &game->stage.probe;
    probe->thing = thing;
    probe->flags = thing->flags;
    probe->at = at;
    probe->sector = NULL;
    forget_lines(probe);
}

const struct probe *collision_findings(struct game *game)
{
    struct probe *probe = &game->stage.probe;
    if (probe->sector)
        return probe;
    const struct sector *sector = probe->sector = locator_sector(&game->stage, probe->at);
    probe->floor = int_max(probe->floor, sector->floor);
    probe->lowest_floor = int_min(probe->lowest_floor, sector->floor);
    if (sector->ceiling <= probe->ceiling) {
        probe->ceiling = sector->ceiling;
        probe->ceiling_line = NULL;
    }
    return probe;
}

/* For at most two blocks by two. The order does not matter, so the empty ones are left out
 * without a branch for the processor to guess. */
static bool touches_any(const struct stage *stage, struct block_range range, const struct box *box,
                        uint32_t flags)
{
    int width = stage->level->blockmap.width, count = 0;
    int wide = range.right - range.left, tall = range.top - range.bottom;
    struct thing *const *corner = &stage->blocks[range.bottom * width + range.left];
    const struct thing *lists[4];
    count += (lists[0] = corner[0]) != NULL;
    count += ((lists[count] = corner[wide]) != NULL) & wide;
    count += ((lists[count] = corner[tall * width]) != NULL) & tall;
    count += ((lists[count] = corner[tall * width + wide]) != NULL) & wide & tall;
    while (count > 0) {
        const struct thing *other = lists[--count];
        do {
            struct box square = geometry_square(thing_point(other), other->radius);
            if (geometry_near_boxes_overlap(box, &square) && other != stage->probe.thing &&
                other->flags & flags)
                return true;
        } while ((other = other->next_in_block));
    }
    return false;
}

static bool passes_things(struct game *game, struct probe *probe)
{
    struct box box = geometry_square(probe->at, probe->thing->radius);
    struct stage *stage = &game->stage;
    struct block_range range = blocks_under(&stage->level->blockmap, &box, BLOCKS_THING_REACH);
    if ((unsigned)((range.right - range.left) | (range.top - range.bottom)) <= 1) {
        bool acts = probe->flags & COLLISION_ACTS_ON_THINGS;
        bool touches =
            touches_any(stage, range, &box, acts ? IS_SOLID | IS_PICKUP | IS_SHOOTABLE : IS_SOLID);
        if (!touches || !acts)
            return !touches;
    }
    return blocks_visit_things(game, stage, range, passes_thing, probe);
}

bool collision_is_clear(struct game *game, struct thing *thing, struct point at)
{
    struct probe *probe = &game->stage.probe;
    collision_aim_probe(game, thing, at);
    return thing->flags & IS_GHOST || (passes_things(game, probe) && passes_lines(game, probe));
}

const struct probe *collision_survey(struct game *game, struct thing *thing)
{
    struct probe *probe = &game->stage.probe;
    if (thing->flags & (COLLISION_ACTS_ON_THINGS | IS_GHOST)) {
        collision_is_clear(game, thing, thing_point(thing));
        return collision_findings(game);
    }
    /* The things matter only if there are lines for them to hide, and mostly there are none. */
    collision_aim_probe(game, thing, thing_point(thing));
    passes_lines(game, probe);
    if (has_met_lines(probe) && !passes_things(game, probe))
        forget_lines(probe);
    return collision_findings(game);
}

static bool heights_allow(struct game *game, const struct thing *thing)
{
    const struct probe *probe = collision_findings(game);
    if (thing->flags & IS_GHOST)
        return true;
    if (probe->ceiling - probe->floor < thing->height)
        return false;
    game->stage.probe.fits_at_other_height = true;
    if (!(thing->flags & IS_TELEPORTING) && (probe->ceiling - thing->figure.z < thing->height ||
                                             probe->floor - thing->figure.z > STEP_HEIGHT))
        return false;
    return thing->flags & (IS_LEAPER | IS_FLIER) ||
           probe->floor - probe->lowest_floor <= STEP_HEIGHT;
}

/* The last found goes first. A teleport aims the probe anew, and so cancels the rest. */
static void cross_special_lines(struct game *game, struct thing *thing, struct point from)
{
    struct probe *probe = &game->stage.probe;
    while (probe->specials.count > 0) {
        struct line *line = probe->specials.items[--probe->specials.count];
        int side = geometry_line_side(line, from);
        if (side != geometry_line_side(line, thing_point(thing)))
            trigger_cross(game, line, side, thing);
    }
}

/* The sector can only add to what the lines have shown, so it need not be found if that is enough.
 */
static bool lines_forbid_step(const struct probe *probe, const struct thing *walker)
{
    return has_met_lines(probe) && !(walker->flags & IS_TELEPORTING) &&
           (probe->ceiling - walker->figure.z < walker->height ||
            probe->floor - walker->figure.z > STEP_HEIGHT ||
            (!(walker->flags & IS_LEAPER) && probe->floor - probe->lowest_floor > STEP_HEIGHT));
}

static bool fits(struct game *game, struct thing *thing, struct point at)
{
    struct probe *probe = &game->stage.probe;
    collision_aim_probe(game, thing, at);
    probe->fits_at_other_height = false;

    /* One that only walks does nothing to the things it meets, so the lines, which refuse most
     * steps and cost less, may go first, unless someone will read what the probe then holds. */
    uint32_t special_cases = COLLISION_ACTS_ON_THINGS | IS_FLIER | IS_GHOST;
    if (!(thing->flags & special_cases) && !probe->interrupted) {
        bool clear = passes_lines(game, probe) && !lines_forbid_step(probe, thing) &&
                     heights_allow(game, thing);
        if (!clear && !probe->specials.count)
            return false;
        if (passes_things(game, probe))
            return clear;
        probe->specials.count = 0; /* a thing in the way would have hidden them */
        return false;
    }
    return collision_is_clear(game, thing, at) && heights_allow(game, thing);
}

bool collision_try_move(struct game *game, struct thing *thing, struct point to)
{
    struct probe *probe = &game->stage.probe;
    if (!fits(game, thing, to))
        return false;
    struct point from = thing_point(thing);
    thing->floor = probe->floor;
    thing->ceiling = probe->ceiling;
    thing_relocate(game, thing, to, probe->sector);
    if (!(thing->flags & (IS_TELEPORTING | IS_GHOST)))
        cross_special_lines(game, thing, from);
    return true;
}
