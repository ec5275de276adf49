#include "game/rules/pursuit.h"

#include "game/rules/collision.h"
#include "game/rules/motion.h"
#include "game/rules/random.h"
#include "game/rules/triggers.h"

enum { DIAGONAL = 47000, IN_LINE = FIXED(10), CONTRARY_LUCK = 200, MOST_STEPS = 15 };

struct point pursuit_next_place(const struct game *game, const struct thing *monster)
{
    static const struct point strides[COURSE_NONE + 1] = {
        {FIXED_ONE, 0},  {DIAGONAL, DIAGONAL},   {0, FIXED_ONE},  {-DIAGONAL, DIAGONAL},
        {-FIXED_ONE, 0}, {-DIAGONAL, -DIAGONAL}, {0, -FIXED_ONE}, {DIAGONAL, -DIAGONAL},
    };
    int speed = game->definitions.things[monster->type].speed;
    return (struct point){monster->figure.x + speed * strides[monster->course].x,
                          monster->figure.y + speed * strides[monster->course].y};
}

static bool get_round_obstacle(struct game *game, struct thing *monster)
{
    struct probe *probe = &game->stage.probe;
    if (monster->flags & IS_FLIER && probe->fits_at_other_height) {
        monster->figure.z += monster->figure.z < probe->floor ? FLYING_CLIMB : -FLYING_CLIMB;
        monster->flags |= IS_CHANGING_HEIGHT;
        return true;
    }
    bool used = false;
    while (probe->specials.count > 0) {
        monster->course = COURSE_NONE;
        used |= trigger_use(game, probe->specials.items[--probe->specials.count], monster);
    }
    return used;
}

/* One monster's search for a way on. */
struct search {
    struct game *game;
    struct thing *monster;
    unsigned barred; /* a bit for each course that has just failed, and would only fail again */
};

/* Opening a door, or floating up or down to a gap, counts as a step. */
static bool step(struct search *search)
{
    struct game *game = search->game;
    struct thing *monster = search->monster;
    const struct probe *probe = &game->stage.probe;
    if (search->barred >> monster->course & 1)
        return false;
    bool harmless = !(monster->flags & COLLISION_ACTS_ON_THINGS) && !probe->interrupted;
    if (!collision_try_move(game, monster, pursuit_next_place(game, monster))) {
        search->barred |= (harmless && !probe->specials.count) << monster->course;
        return get_round_obstacle(game, monster);
    }
    monster->flags &= ~IS_CHANGING_HEIGHT;
    if (!(monster->flags & IS_FLIER))
        monster->figure.z = monster->floor;
    return true;
}

static bool try_course(struct search *search, enum course course, enum course shunned)
{
    if (course == COURSE_NONE || course == shunned)
        return false;
    search->monster->course = course;
    if (!step(search))
        return false;
    search->monster->steps = random_byte(search->game) & MOST_STEPS;
    return true;
}

static bool try_toward_target(struct search *search, enum course back)
{
    const struct thing *monster = search->monster;
    fixed dx = monster->target->figure.x - monster->figure.x;
    fixed dy = monster->target->figure.y - monster->figure.y;
    enum course across = dx > IN_LINE ? COURSE_EAST : dx < -IN_LINE ? COURSE_WEST : COURSE_NONE;
    enum course along = dy > IN_LINE ? COURSE_NORTH : dy < -IN_LINE ? COURSE_SOUTH : COURSE_NONE;
    enum course slanting = dy < 0 ? (dx > 0 ? COURSE_SOUTH_EAST : COURSE_SOUTH_WEST)
                                  : (dx > 0 ? COURSE_NORTH_EAST : COURSE_NORTH_WEST);
    if (across != COURSE_NONE && along != COURSE_NONE && try_course(search, slanting, back))
        return true;
    bool along_first = random_byte(search->game) > CONTRARY_LUCK || int_abs(dy) > int_abs(dx);
    return try_course(search, along_first ? along : across, back) ||
           try_course(search, along_first ? across : along, back);
}

static void change_course(struct search *search)
{
    struct thing *monster = search->monster;
    enum course old = monster->course;
    enum course back = old == COURSE_NONE ? COURSE_NONE : (old + COURSE_WEST) % COURSE_NONE;
    if (try_toward_target(search, back) || try_course(search, old, COURSE_NONE))
        return;
    bool anticlockwise = random_byte(search->game) & 1;
    for (int i = 0; i < COURSE_NONE; i++)
        if (try_course(search, anticlockwise ? i : COURSE_SOUTH_EAST - i, back))
            return;
    if (!try_course(search, back, COURSE_NONE))
        monster->course = COURSE_NONE;
}

void pursuit_change_course(struct game *game, struct thing *monster)
{
    change_course(&(struct search){game, monster, 1 << COURSE_NONE});
}

void pursuit_walk(struct game *game, struct thing *monster)
{
    struct search search = {game, monster, 1 << COURSE_NONE};
    if (--monster->steps < 0 || !step(&search))
        change_course(&search);
}
