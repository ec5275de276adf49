/* What sets fixtures off: a touch, a poke, or a signal from one whose target is their name. Signals
 * wait on timers, so a map whose triggers form a loop keeps running round it and nothing worse. */
#include "game/polygon/body.h"
#include "game/polygon/fixture.h"

enum {
    ARM_LENGTH = 80,
    SHOT_LENGTH = 4096,
    TELEPORTER_OPEN_TICS = 7, /* one with a name works only just after a signal */
    ARRIVAL_HEIGHT = 27,
    ARRIVAL_SPEED = 300,
    WIND_FACTOR = 10,
};

static const char *text_of(const struct outing *outing, const struct fixture *fixture,
                           const char *key)
{
    return polygon_entity_text(outing->world, fixture->entity, key);
}

void fixture_signal(struct outing *outing, struct fixture *fixture)
{
    if (fixture->signal_timer == 0)
        fixture->signal_timer = 1 + int_max(fixture_tics(outing, fixture, "delay", 0), 0);
}

/* ---- What each kind does when it is set off ---- */

static void start_leaves(struct outing *outing, struct fixture *fixture)
{
    struct fixture *leaf = fixture;
    do {
        fixture_start(outing, leaf);
        leaf = &outing->fixtures[leaf->next_leaf];
    } while (leaf != fixture);
}

static void trip(struct outing *outing, struct fixture *fixture)
{
    if (fixture->timer != 0)
        return;
    fixture->timer = fixture->wait;
    fixture_signal(outing, fixture);
    if (*text_of(outing, fixture, "message"))
        outing->message = text_of(outing, fixture, "message");
}

static void count_down(struct outing *outing, struct fixture *fixture)
{
    if (fixture->count > 0 && --fixture->count == 0)
        trip(outing, fixture);
}

static void repaint(struct outing *outing, struct fixture *fixture)
{
    (void)outing;
    fixture->alternate = !fixture->alternate;
}

static void open_teleporter(struct outing *outing, struct fixture *fixture)
{
    (void)outing;
    fixture->timer = TELEPORTER_OPEN_TICS;
}

static void teleport(struct outing *outing, struct fixture *fixture)
{
    int found = fixture_named(outing, fixture->target);
    if (found == POLYGON_NONE || (*fixture->name && fixture->timer == 0))
        return;
    const struct fixture *destination = &outing->fixtures[found];
    struct polygon_point origin = space_point(destination->entity->origin);
    origin.at[SPACE_UP] += ARRIVAL_HEIGHT;
    outing_place(outing, origin, space_angle(fixture_number(outing, destination, "angle", 0)));
    outing->body.velocity = space_scale(space_axes(outing->body.attitude).forward, ARRIVAL_SPEED);
    fixture_signal(outing, fixture);
}

static void leave_level(struct outing *outing, struct fixture *fixture)
{
    outing->next_map = text_of(outing, fixture, "map");
}

static void blow(struct outing *outing, struct fixture *fixture)
{
    outing->body.velocity =
        space_scale(fixture_direction(outing, fixture), fixture->speed * WIND_FACTOR);
    outing->body.ground = OUTING_NOTHING;
}

static void swallow(struct outing *outing, struct fixture *fixture)
{
    (void)fixture;
    outing_return_to_start(outing);
}

/* A door that toggles would flap for as long as the body stood by it. */
static void approach_door(struct outing *outing, struct fixture *fixture)
{
    if (!(fixture->traits & TRAIT_TOGGLES) || !fixture->touched)
        start_leaves(outing, fixture);
}

static const struct {
    void (*touched)(struct outing *outing, struct fixture *fixture);
    void (*signalled)(struct outing *outing, struct fixture *fixture);
} responses[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {NULL, repaint},
    [FIXTURE_DOOR] = {approach_door, start_leaves},
    [FIXTURE_SECRET_DOOR] = {fixture_start, fixture_start},
    [FIXTURE_BUTTON] = {fixture_start, fixture_start},
    [FIXTURE_LIFT] = {fixture_start, fixture_start},
    [FIXTURE_TRAIN] = {NULL, fixture_start},
    [FIXTURE_TRIGGER] = {trip, trip},
    [FIXTURE_COUNTER] = {NULL, count_down},
    [FIXTURE_TELEPORTER] = {teleport, open_teleporter},
    [FIXTURE_EXIT] = {leave_level, leave_level},
    [FIXTURE_WIND] = {blow, NULL},
    [FIXTURE_PIT] = {swallow, NULL},
    [FIXTURE_ITEM] = {trip, NULL},
};

/* ---- The three ways ---- */

/* An unseen trigger has the very shape of its brushes. */
static bool is_touching(const struct outing *outing, const struct fixture *fixture,
                        const struct polygon_box *body)
{
    if (!fixture_has(fixture, TRAIT_TOUCHED) || !boxes_meet(body, &fixture->reach))
        return false;
    if (fixture->traits & TRAIT_SEEN || fixture->model == POLYGON_NONE)
        return true;
    struct polygon_box skin = *body; /* for triggers that are flush with a wall or a floor */
    for (int axis = 0; axis < 3; axis++)
        skin.low[axis]--, skin.high[axis]++;
    return polygon_contents_in(outing->world, fixture->model, &skin) != 0;
}

void fixtures_touch(struct outing *outing)
{
    struct polygon_box body = body_box(outing->body.origin);
    for (int i = 0; i < outing->fixture_count; i++) {
        struct fixture *fixture = &outing->fixtures[i];
        bool touching = is_touching(outing, fixture, &body);
        if (touching)
            responses[fixture->kind].touched(outing, fixture);
        fixture->touched = touching;
    }
}

/* A shot stops at a trigger that wants one, although nothing else does. */
static int nearer_target(const struct outing *outing, const struct polygon_box *eye,
                         struct polygon_point line, struct bump bump)
{
    for (int i = 0; i < outing->fixture_count; i++) {
        const struct fixture *fixture = &outing->fixtures[i];
        if (fixture->kind != FIXTURE_TRIGGER || !fixture_has(fixture, TRAIT_SHOT) ||
            fixture->model == POLYGON_NONE)
            continue;
        struct polygon_trace trace = polygon_trace_box(outing->world, fixture->model, eye, line.at);
        if (trace.fraction < 1 && trace.fraction <= bump.trace.fraction)
            bump = (struct bump){trace, i};
    }
    return bump.obstacle;
}

bool fixtures_poke(struct outing *outing, enum fixture_poke poke)
{
    struct pose pose = outing_pose(outing);
    struct polygon_box eye = box_moved(&(struct polygon_box){0}, pose.eye);
    struct polygon_point line = space_scale(space_axes(pose.attitude).forward,
                                            poke == FIXTURE_ARM ? ARM_LENGTH : SHOT_LENGTH);
    int hit =
        nearer_target(outing, &eye, line, obstacles_trace(outing, &eye, line, OUTING_NOTHING));
    if (hit < 0)
        return false;

    struct fixture *fixture = &outing->fixtures[hit];
    bool yields = fixture_has(fixture, TRAIT_SHOT) ||
                  (poke == FIXTURE_ARM && fixture_has(fixture, TRAIT_TOUCHED));
    bool was_at_rest = fixture->phase == FIXTURE_AT_REST;
    if (yields && responses[fixture->kind].signalled)
        responses[fixture->kind].signalled(outing, fixture);
    else if (*text_of(outing, fixture, "message"))
        outing->message = text_of(outing, fixture, "message"); /* such as where it opens from */
    return yields && was_at_rest;
}

static void deliver(struct outing *outing, const struct fixture *sender)
{
    const char *victim = text_of(outing, sender, "killtarget");
    for (int i = 0; i < outing->fixture_count; i++) {
        struct fixture *fixture = &outing->fixtures[i];
        if (!*fixture->name || fixture->gone)
            continue;
        fixture->gone = strcmp(fixture->name, victim) == 0;
        if (!fixture->gone && strcmp(fixture->name, sender->target) == 0 &&
            responses[fixture->kind].signalled)
            responses[fixture->kind].signalled(outing, fixture);
    }
}

void fixtures_signal(struct outing *outing)
{
    for (int i = 0; i < outing->fixture_count; i++) {
        struct fixture *fixture = &outing->fixtures[i];
        if (fixture->signal_timer > 0 && --fixture->signal_timer == 0)
            deliver(outing, fixture);
    }
}
