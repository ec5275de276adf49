/* What each kind of fixture makes of its keys: where it goes, and what sets it off. */
#include "game/polygon/body.h"
#include "game/polygon/fixture.h"

enum {
    /* Bits of "spawnflags". */
    DOOR_STARTS_OPEN = 1,
    DOOR_UNLINKED = 4,
    DOOR_TOGGLES = 32,
    SECRET_OPENS_ONCE = 1,
    SECRET_FIRST_LEFT = 2,
    SECRET_FIRST_DOWN = 4,
    SECRET_ALWAYS_SHOT = 16,
    TRIGGER_UNTOUCHABLE = 1,
    LIFT_LOW_TRIGGER = 1,

    /* How near the body must come. */
    DOOR_REACH = 60,
    STEP_REACH = 8,
    TOUCH_REACH = 2,
    ITEM_REACH = 64, /* generous, since items are not drawn */
    LIFT_RIM = 25,

    FATAL_DAMAGE = 50,
    RELAYS_FOLLOWED = 2,
};

static float extent_along(const struct polygon_box *box, struct polygon_point way)
{
    float extent = 0;
    for (int axis = 0; axis < 3; axis++)
        extent += (box->high[axis] - box->low[axis]) * __builtin_fabsf(way.at[axis]);
    return extent;
}

static void widen(struct polygon_box *box, float around, float above)
{
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] -= axis == SPACE_UP ? above : around;
        box->high[axis] += axis == SPACE_UP ? above : around;
    }
}

/* Whether the player can have it set off from elsewhere. Items and monsters do not count, since
 * they are not there to be found, and a relay counts only if that is true of it too. */
static bool is_remote_within(const struct outing *outing, const struct fixture *fixture, int relays)
{
    for (int i = 0; *fixture->name && i < outing->fixture_count; i++) {
        const struct fixture *sender = &outing->fixtures[i];
        if (sender->kind == FIXTURE_ITEM || sender->kind == FIXTURE_MONSTER ||
            strcmp(sender->target, fixture->name) != 0)
            continue;
        bool relay = sender->kind == FIXTURE_COUNTER || sender->model == POLYGON_NONE;
        if (!relay || relays == 0 || is_remote_within(outing, sender, relays - 1))
            return true;
    }
    return false;
}

static bool is_remote(const struct outing *outing, const struct fixture *fixture)
{
    return is_remote_within(outing, fixture, RELAYS_FOLLOWED);
}

static void fit_slider(struct outing *outing, struct fixture *fixture, float lip)
{
    struct polygon_point way = fixture_direction(outing, fixture);
    fixture->stops[1] = space_scale(way, extent_along(&fixture->box, way) - lip);
    widen(&fixture->reach, TOUCH_REACH, TOUCH_REACH);
    if (fixture->kind == FIXTURE_BUTTON)
        return;

    widen(&fixture->reach, DOOR_REACH, STEP_REACH);
    if (fixture->flags & DOOR_STARTS_OPEN) {
        fixture->stops[0] = fixture->stops[1];
        fixture->stops[1] = (struct polygon_point){0};
    }
    if (fixture->flags & DOOR_TOGGLES)
        fixture->traits |= TRAIT_TOGGLES;
    if (is_remote(outing, fixture))
        fixture->traits &= ~TRAIT_TOUCHED;
}

/* It steps back out of its wall, and then slides aside. */
static void fit_secret_door(struct outing *outing, struct fixture *fixture)
{
    angle yaw = space_angle(fixture_number(outing, fixture, "angle", 0));
    struct space_axes axes = space_axes((struct space_attitude){.yaw = yaw});
    struct polygon_point back =
        fixture->flags & SECRET_FIRST_DOWN
            ? space_scale(axes.up, -1)
            : space_scale(axes.right, fixture->flags & SECRET_FIRST_LEFT ? -1 : 1);
    float width = fixture_number(outing, fixture, "t_width", extent_along(&fixture->box, back));
    float length =
        fixture_number(outing, fixture, "t_length", extent_along(&fixture->box, axes.forward));
    fixture->stops[1] = space_scale(back, width);
    fixture->stops[2] = space_along(fixture->stops[1], axes.forward, length);
    fixture->stop_count = 3;
    widen(&fixture->reach, TOUCH_REACH, TOUCH_REACH);
    if (fixture->flags & SECRET_OPENS_ONCE)
        fixture->wait = FIXTURE_FOREVER;
    if (is_remote(outing, fixture) && !(fixture->flags & SECRET_ALWAYS_SHOT))
        fixture->traits &= ~(TRAIT_TOUCHED | TRAIT_SHOT);
}

/* The map shows it raised. It rests lowered, and is called by a body above its middle. */
static void fit_lift(struct outing *outing, struct fixture *fixture, float lip)
{
    struct polygon_box *reach = &fixture->reach;
    float top = reach->high[SPACE_UP];
    float travel = fixture_number(outing, fixture, "height", top - reach->low[SPACE_UP] - lip);
    fixture->stops[0].at[SPACE_UP] = -travel;
    for (int axis = 0; axis < SPACE_UP; axis++) {
        float rim = space_clamp((reach->high[axis] - reach->low[axis]) / 2, 0, LIFT_RIM);
        reach->low[axis] += rim;
        reach->high[axis] -= rim;
    }
    reach->low[SPACE_UP] = top - travel;
    reach->high[SPACE_UP] = top + STEP_REACH - (fixture->flags & LIFT_LOW_TRIGGER ? travel : 0);
    if (is_remote(outing, fixture)) {
        fixture->traits &= ~TRAIT_TOUCHED;
        fixture->phase = FIXTURE_AWAY;
        fixture->heading = 1;
        fixture->timer = FIXTURE_FOREVER;
    }
}

static void fit_train(struct outing *outing, struct fixture *fixture)
{
    fixture->corner = fixture_named(outing, fixture->target);
    if (fixture->corner == POLYGON_NONE)
        return;
    const float *corner = outing->fixtures[fixture->corner].entity->origin;
    fixture->stops[0] = space_subtract(space_point(corner), space_point(fixture->box.low));
    if (!is_remote(outing, fixture))
        fixture->phase = FIXTURE_LEAVING;
}

void fixture_fit(struct outing *outing, struct fixture *fixture, float lip)
{
    if (fixture_number(outing, fixture, "health", 0) > 0)
        fixture->traits |= TRAIT_SHOT;

    if (fixture->kind == FIXTURE_DOOR || fixture->kind == FIXTURE_BUTTON)
        fit_slider(outing, fixture, lip);
    else if (fixture->kind == FIXTURE_SECRET_DOOR)
        fit_secret_door(outing, fixture);
    else if (fixture->kind == FIXTURE_LIFT)
        fit_lift(outing, fixture, lip);
    else if (fixture->kind == FIXTURE_TRAIN)
        fit_train(outing, fixture);
    else if (fixture->kind == FIXTURE_ITEM)
        widen(&fixture->reach, ITEM_REACH, ITEM_REACH);
    else if (fixture->kind == FIXTURE_MONSTER)
        fixture_signal(outing, fixture);
    else if (fixture->kind == FIXTURE_PIT)
        fixture->gone = fixture_number(outing, fixture, "dmg", 0) < FATAL_DAMAGE;
    else if (fixture->kind == FIXTURE_TRIGGER && fixture->flags & TRIGGER_UNTOUCHABLE &&
             !(fixture->traits & TRAIT_SHOT))
        fixture->traits &= ~TRAIT_TOUCHED;
}

/* ---- Doors of several leaves ---- */

static bool is_linkable(const struct fixture *fixture)
{
    return fixture->kind == FIXTURE_DOOR && !(fixture->flags & DOOR_UNLINKED);
}

/* Exchanging the successors of members of two rings makes one ring of them. */
static void link_leaves(struct fixture *fixtures, int a, int b)
{
    for (int leaf = fixtures[a].next_leaf; leaf != a; leaf = fixtures[leaf].next_leaf) {
        if (leaf == b)
            return;
    }
    int after_a = fixtures[a].next_leaf;
    fixtures[a].next_leaf = fixtures[b].next_leaf;
    fixtures[b].next_leaf = after_a;
}

/* Doors that touch open together, and if one is opened from elsewhere, so are they all. */
void fixtures_link_doors(struct outing *outing)
{
    struct fixture *fixtures = outing->fixtures;
    for (int a = 0; a < outing->fixture_count; a++) {
        struct polygon_box near = fixtures[a].box;
        widen(&near, 1, 1);
        for (int b = 0; is_linkable(&fixtures[a]) && b < a; b++) {
            if (is_linkable(&fixtures[b]) && boxes_meet(&near, &fixtures[b].box))
                link_leaves(fixtures, a, b);
        }
    }
    for (int a = 0; a < outing->fixture_count; a++) {
        for (int b = fixtures[a].next_leaf; b != a && !(fixtures[a].traits & TRAIT_TOUCHED);
             b = fixtures[b].next_leaf)
            fixtures[b].traits &= ~TRAIT_TOUCHED;
    }
}
