/* Doors, buttons, lifts and trains on their way, and the body that they carry or push. */
#include "game/polygon/body.h"
#include "game/polygon/fixture.h"

void fixture_place(const struct outing *outing, struct fixture *fixture,
                   struct polygon_point displacement)
{
    fixture->displacement = displacement;
    fixture->box = box_moved(&outing->world->models[fixture->model].box, displacement);
}

/* ---- Setting out ---- */

static void leave(struct fixture *fixture)
{
    fixture->phase = FIXTURE_LEAVING;
    fixture->heading++;
}

static void come_back(struct fixture *fixture)
{
    fixture->phase = FIXTURE_RETURNING;
    fixture->heading--;
    fixture->alternate = false;
}

void fixture_start(struct outing *outing, struct fixture *fixture)
{
    bool is_door = fixture->kind == FIXTURE_DOOR || fixture->kind == FIXTURE_SECRET_DOOR;
    if (fixture->kind == FIXTURE_TRAIN) {
        if (fixture->corner != POLYGON_NONE &&
            (fixture->phase == FIXTURE_AT_REST || fixture->timer == FIXTURE_FOREVER))
            fixture->phase = FIXTURE_LEAVING, fixture->timer = 0;
    } else if (fixture->kind == FIXTURE_LIFT && !(fixture->traits & TRAIT_TOUCHED)) {
        fixture->traits |=
            TRAIT_TOUCHED; /* let down from where it was held, to work as any other */
        come_back(fixture);
    } else if (fixture->phase == FIXTURE_AT_REST ||
               (fixture->phase == FIXTURE_RETURNING && is_door)) {
        if (is_door)
            fixture_signal(outing, fixture);
        leave(fixture);
    } else if (fixture->phase == FIXTURE_AWAY && fixture->traits & TRAIT_TOGGLES) {
        come_back(fixture);
    } else if (fixture->phase == FIXTURE_AWAY && fixture->kind != FIXTURE_BUTTON) {
        fixture->timer = fixture->wait;
    }
}

/* ---- Arriving ---- */

/* A corner's "wait" holds the train there, and its target is the next. */
static void pass_corner(struct outing *outing, struct fixture *train)
{
    const struct fixture *corner = &outing->fixtures[train->corner];
    train->timer = corner->wait;
    train->corner = fixture_named(outing, corner->target);
    train->phase = train->corner == POLYGON_NONE ? FIXTURE_AT_REST : FIXTURE_AWAY;
    if (train->corner != POLYGON_NONE)
        train->stops[0] =
            space_subtract(space_point(outing->fixtures[train->corner].entity->origin),
                           space_point(outing->world->models[train->model].box.low));
}

static void arrive(struct outing *outing, struct fixture *fixture)
{
    if (fixture->kind == FIXTURE_TRAIN) {
        pass_corner(outing, fixture);
    } else if (fixture->phase == FIXTURE_RETURNING) {
        if (fixture->heading > 0)
            come_back(fixture);
        else
            fixture->phase = FIXTURE_AT_REST;
    } else if (fixture->heading < fixture->stop_count - 1) {
        leave(fixture);
    } else {
        fixture->phase = FIXTURE_AWAY;
        fixture->timer = fixture->traits & TRAIT_TOGGLES ? FIXTURE_FOREVER : fixture->wait;
        fixture->alternate = fixture->kind == FIXTURE_BUTTON;
        if (fixture->kind == FIXTURE_BUTTON)
            fixture_signal(outing, fixture);
    }
}

/* ---- Pushing ---- */

static bool overlaps_body(const struct outing *outing, const struct fixture *fixture)
{
    struct polygon_box box = body_box(outing->body.origin);
    if (!boxes_meet(&box, &fixture->box))
        return false;
    box = box_moved(&box, space_scale(fixture->displacement, -1));
    return polygon_contents_in(outing->world, fixture->model, &box) & POLYGON_SOLID;
}

/* Nothing is crushed: if the body cannot give way, both stay where they were. */
static bool advance(struct outing *outing, int index, struct polygon_point to)
{
    const float overshoot = 1.01f; /* so that rounding does not leave the body in what pushed it */
    struct fixture *fixture = &outing->fixtures[index];
    struct polygon_point from = fixture->displacement, origin = outing->body.origin;
    bool was_inside = overlaps_body(outing, fixture); /* as a ghost may be */
    fixture_place(outing, fixture, to);
    bool rides = outing->body.ground == index;
    if (was_inside || !(rides || overlaps_body(outing, fixture)))
        return true;

    body_shift(outing, space_scale(space_subtract(to, from), rides ? 1 : overshoot), index);
    if (!overlaps_body(outing, fixture))
        return true;
    fixture_place(outing, fixture, from);
    outing->body.origin = origin;
    return false;
}

static void turn_back(struct fixture *fixture)
{
    if (fixture->kind == FIXTURE_TRAIN || fixture->wait == FIXTURE_FOREVER)
        return;
    if (fixture->phase == FIXTURE_LEAVING)
        come_back(fixture);
    else
        leave(fixture);
}

static void travel(struct outing *outing, int index)
{
    struct fixture *fixture = &outing->fixtures[index];
    struct polygon_point stop = fixture->stops[fixture->heading];
    struct polygon_point way = space_subtract(stop, fixture->displacement);
    float distance = space_length(way.at), stride = fixture->speed * OUTING_TIC_SECONDS;
    bool arrives = distance <= stride;
    if (!advance(outing, index,
                 arrives ? stop : space_along(fixture->displacement, way, stride / distance)))
        turn_back(fixture);
    else if (arrives)
        arrive(outing, fixture);
}

void fixtures_move(struct outing *outing)
{
    for (int i = 0; i < outing->fixture_count; i++) {
        struct fixture *fixture = &outing->fixtures[i];
        fixture->last_displacement = fixture->displacement;
        if (fixture->timer > 0)
            fixture->timer--;
        if (fixture->phase == FIXTURE_AWAY && fixture->timer == 0) {
            if (fixture->kind == FIXTURE_TRAIN)
                fixture->phase = FIXTURE_LEAVING;
            else
                come_back(fixture);
        }
        if (!fixture->gone &&
            (fixture->phase == FIXTURE_LEAVING || fixture->phase == FIXTURE_RETURNING))
            travel(outing, i);
    }
}
