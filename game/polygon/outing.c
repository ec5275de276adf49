/* The order of a tic, and what the renderer is shown of it. */
#include "game/polygon/outing.h"

#include "game/polygon/body.h"
#include "game/polygon/fixture.h"

enum {
    ABYSS = 2048, /* below the world */
    LAVA_TICS = 3 * PACE_TICS_PER_SECOND,
    MILLISECONDS = 1000,
};

bool outing_begin(struct outing *outing, const struct polygon_world *world, struct error *error)
{
    *outing = (struct outing){.world = world};
    outing->fixtures = ARENA_NEW(&outing->arena, struct fixture, world->entity_count + 1);
    outing->props = ARENA_NEW(&outing->arena, struct polygon_prop, world->entity_count + 1);
    if (!outing->fixtures || !outing->props)
        return error_set(error, "not enough memory for %d entities", world->entity_count);
    fixtures_install(outing);
    outing_return_to_start(outing);
    return true;
}

void outing_end(struct outing *outing)
{
    arena_release(&outing->arena);
}

struct pose outing_pose(const struct outing *outing)
{
    struct pose pose = {outing->body.origin, outing->body.attitude};
    pose.eye.at[SPACE_UP] += POLYGON_PLAYER_EYE - outing->body.eye_lag;
    return pose;
}

void outing_place(struct outing *outing, struct polygon_point origin, angle yaw)
{
    outing->body = (struct body){.origin = origin, .attitude.yaw = yaw, .ground = OUTING_NOTHING};
    body_work_free(outing);
    outing->last_pose = outing_pose(outing);
}

void outing_return_to_start(struct outing *outing)
{
    const struct polygon_settings *settings = outing->world->settings;
    outing_place(outing, space_point(settings->start), space_angle(settings->start_degrees));
}

/* Nobody dies here, so what would kill must not trap instead. */
static bool is_lost(struct outing *outing)
{
    struct body *body = &outing->body;
    bool burning = body_contents_at(outing, 0) & POLYGON_LAVA;
    body->burning_tics = burning ? body->burning_tics + 1 : 0;
    float bottom = outing->world->models[0].box.low[SPACE_UP] - ABYSS;
    return !body->flying && (body->burning_tics > LAVA_TICS || body->origin.at[SPACE_UP] < bottom);
}

void outing_tic(struct outing *outing, const struct intent *intent,
                const struct outing_manner *manner)
{
    outing->tics++;
    outing->last_pose = outing_pose(outing);
    fixtures_move(outing);

    /* Space is `use` in the sector game, and jumps in most others. Here it does whichever fits. */
    struct intent wish = *intent;
    if (intent->pressed[CONTROL_USE] && fixtures_poke(outing, FIXTURE_ARM))
        outing->use_spent = true;
    outing->use_spent &= intent->held[CONTROL_USE];
    wish.held[CONTROL_MOVE_UP] |= intent->held[CONTROL_USE] && !outing->use_spent;
    if (intent->pressed[CONTROL_FIRE])
        fixtures_poke(outing, FIXTURE_SHOT);

    body_turn(&outing->body, &wish, manner);
    body_move(outing, &wish, manner);
    if (!manner->ghostly)
        fixtures_touch(outing);
    fixtures_signal(outing);
    if (is_lost(outing))
        outing_return_to_start(outing);
    outing->body.eye_contents = body_contents_at(outing, POLYGON_PLAYER_EYE);
}

static struct polygon_point between(struct polygon_point from, struct polygon_point to,
                                    fixed fraction)
{
    return space_along(to, space_subtract(from, to), (float)(FIXED_ONE - fraction) / FIXED_ONE);
}

static angle angle_between(angle from, angle to, fixed fraction)
{
    return from + (angle)fixed_multiply((int32_t)(to - from), fraction);
}

struct polygon_scene outing_scene(const struct outing *outing, fixed fraction)
{
    struct pose from = outing->last_pose, to = outing_pose(outing);
    uint64_t moment = (uint64_t)outing->tics * FIXED_ONE + (uint32_t)fraction;
    struct polygon_scene scene = {
        .eye = between(from.eye, to.eye, fraction),
        .attitude = {angle_between(from.attitude.yaw, to.attitude.yaw, fraction),
                     angle_between(from.attitude.pitch, to.attitude.pitch, fraction),
                     angle_between(from.attitude.roll, to.attitude.roll, fraction)},
        .milliseconds = (uint32_t)(moment * MILLISECONDS / PACE_TICS_PER_SECOND >> FIXED_BITS),
        .props = outing->props,
    };
    for (int i = 0; i < outing->fixture_count; i++) {
        const struct fixture *fixture = &outing->fixtures[i];
        if (fixture_has(fixture, TRAIT_SEEN))
            outing->props[scene.prop_count++] = (struct polygon_prop){
                fixture->model,
                between(fixture->last_displacement, fixture->displacement, fraction),
                fixture->alternate,
            };
    }
    return scene;
}
