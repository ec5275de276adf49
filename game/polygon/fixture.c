/* Makes fixtures of a world's entities. */
#include "game/polygon/fixture.h"

#include "game/polygon/body.h"

enum {
    /* Bits of "spawnflags". */
    NOT_ON_MEDIUM = 512,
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
    BODILY = TRAIT_SEEN | TRAIT_SOLID,
};

/* The first row whose name starts the class's applies. Other entities with brushes are walls. */
static const struct fixture_class {
    const char *name;
    enum fixture_kind kind;
    int traits;
    float speed, wait, lip;
} classes[] = {
    {"func_door_secret", FIXTURE_SECRET_DOOR, BODILY | TRAIT_TOUCHED | TRAIT_SHOT, 50, 5, 0},
    {"func_door", FIXTURE_DOOR, BODILY | TRAIT_TOUCHED, 100, 3, 8},
    {"func_button", FIXTURE_BUTTON, BODILY | TRAIT_TOUCHED, 40, 1, 4},
    {"func_plat", FIXTURE_LIFT, BODILY | TRAIT_TOUCHED, 150, 3, 8},
    {"func_train", FIXTURE_TRAIN, BODILY, .speed = 100},
    {"func_illusionary", FIXTURE_WALL, .traits = TRAIT_SEEN},
    {"func_episodegate", FIXTURE_MARK, .traits = 0}, /* both bar the way according to runes */
    {"func_bossgate", FIXTURE_MARK, .traits = 0},
    {"trigger_multiple", FIXTURE_TRIGGER, TRAIT_TOUCHED, .wait = 0.2f},
    {"trigger_once", FIXTURE_TRIGGER, TRAIT_TOUCHED, .wait = FIXTURE_FOREVER},
    {"trigger_secret", FIXTURE_TRIGGER, TRAIT_TOUCHED, .wait = FIXTURE_FOREVER},
    {"trigger_onlyregistered", FIXTURE_TRIGGER, TRAIT_TOUCHED, .wait = FIXTURE_FOREVER},
    {"trigger_relay", FIXTURE_TRIGGER, .traits = 0},
    {"trigger_counter", FIXTURE_COUNTER, .traits = 0},
    {"trigger_teleport", FIXTURE_TELEPORTER, .traits = TRAIT_TOUCHED},
    {"trigger_changelevel", FIXTURE_EXIT, .traits = TRAIT_TOUCHED},
    {"trigger_push", FIXTURE_WIND, TRAIT_TOUCHED, .speed = 1000},
    {"trigger_hurt", FIXTURE_PIT, .traits = TRAIT_TOUCHED},
    {"trigger_", FIXTURE_MARK, .traits = 0},
    {"item_", FIXTURE_ITEM, TRAIT_TOUCHED, .wait = FIXTURE_FOREVER},
    {"weapon_", FIXTURE_ITEM, TRAIT_TOUCHED, .wait = FIXTURE_FOREVER},
    {"monster_", FIXTURE_MONSTER, .traits = 0},
    {"", FIXTURE_WALL, .traits = BODILY},
};

/* ---- Keys ---- */

float fixture_number(const struct outing *outing, const struct fixture *fixture, const char *key,
                     float otherwise)
{
    float value = polygon_entity_number(outing->world, fixture->entity, key, 0);
    return value != 0 ? space_clamp(value, -POLYGON_REACH, POLYGON_REACH) : otherwise;
}

int fixture_tics(const struct outing *outing, const struct fixture *fixture, const char *key,
                 float otherwise)
{
    float seconds = fixture_number(outing, fixture, key, otherwise);
    return seconds < 0 ? FIXTURE_FOREVER : (int)space_round(seconds * PACE_TICS_PER_SECOND);
}

struct polygon_point fixture_direction(const struct outing *outing, const struct fixture *fixture)
{
    float degrees = fixture_number(outing, fixture, "angle", 0);
    if (degrees == -1 || degrees == -2)
        return (struct polygon_point){{0, 0, degrees == -1 ? 1 : -1}};
    return space_axes((struct space_attitude){.yaw = space_angle(degrees)}).forward;
}

int fixture_named(const struct outing *outing, const char *name)
{
    for (int i = 0; *name && i < outing->fixture_count; i++) {
        if (strcmp(outing->fixtures[i].name, name) == 0)
            return i;
    }
    return POLYGON_NONE;
}

/* ---- Each kind ---- */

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

/* Whether it is for something else to set off. An item does not count, since it cannot be seen. */
static bool is_remote(const struct outing *outing, const struct fixture *fixture)
{
    for (int i = 0; *fixture->name && i < outing->fixture_count; i++) {
        const struct fixture *other = &outing->fixtures[i];
        if (other->kind != FIXTURE_ITEM && strcmp(other->target, fixture->name) == 0)
            return true;
    }
    return false;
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

static void fit(struct outing *outing, struct fixture *fixture, const struct fixture_class *class)
{
    float lip = fixture_number(outing, fixture, "lip", class->lip);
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
static void link_doors(struct outing *outing)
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

/* ---- All of them ---- */

static const struct fixture_class *class_of(const struct polygon_world *world,
                                            const struct polygon_entity *entity)
{
    const char *name = polygon_entity_text(world, entity, "classname");
    const struct fixture_class *class = classes;
    while (!text_starts_with(name, class->name))
        class ++;
    return class;
}

static void add(struct outing *outing, const struct polygon_entity *entity)
{
    const struct polygon_world *world = outing->world;
    const struct fixture_class *class = class_of(world, entity);
    const float *at = entity->origin;
    struct fixture *fixture = &outing->fixtures[outing->fixture_count];
    *fixture = (struct fixture){
        .kind = class->kind,
        .traits = class->traits,
        .entity = entity,
        .name = polygon_entity_text(world, entity, "targetname"),
        .target = polygon_entity_text(world, entity, "target"),
        .model = entity->model,
        .box = {{at[0], at[1], at[2]}, {at[0], at[1], at[2]}},
        .stop_count = 2,
        .next_leaf = outing->fixture_count,
    };
    if (entity->model != POLYGON_NONE)
        fixture->box = world->models[entity->model].box;
    else if (class->traits & TRAIT_SEEN)
        fixture->kind = FIXTURE_MARK, fixture->traits = 0;
    fixture->reach = fixture->box;
    fixture->flags = (int)space_round(fixture_number(outing, fixture, "spawnflags", 0));
    fixture->count = (int)space_round(fixture_number(outing, fixture, "count", 2));
    fixture->speed = __builtin_fabsf(fixture_number(outing, fixture, "speed", class->speed));
    fixture->wait = fixture_tics(outing, fixture, "wait", class->wait);

    bool matters = entity->model != POLYGON_NONE || *fixture->name || *fixture->target ||
                   *polygon_entity_text(world, entity, "killtarget");
    outing->fixture_count += matters && !(fixture->flags & NOT_ON_MEDIUM);
}

void fixtures_install(struct outing *outing)
{
    for (int i = 1; i < outing->world->entity_count; i++)
        add(outing, &outing->world->entities[i]);

    struct fixture *fixtures = outing->fixtures, *end = fixtures + outing->fixture_count;
    for (struct fixture *fixture = fixtures; fixture < end; fixture++)
        fit(outing, fixture, class_of(outing->world, fixture->entity));
    link_doors(outing);
    for (struct fixture *fixture = fixtures; fixture < end; fixture++) {
        if (fixture->traits & TRAIT_SEEN)
            fixture_place(outing, fixture, fixture->stops[fixture->heading]);
        fixture->last_displacement = fixture->displacement;
    }
}
