#include "game/rules/motion.h"

#include "game/rules/collision.h"
#include "game/rules/geometry.h"
#include "game/rules/missiles.h"
#include "game/rules/slide.h"

enum {
    TOP_SPEED = FIXED(30),
    FRICTION = FIXED_ONE * 29 / 32,
    RESTING_SPEED = FIXED_ONE / 16,
    CORPSE_SLIDING_SPEED = FIXED_ONE / 4,
    GRAVITY = FIXED_ONE,
    HARD_LANDING_SPEED = 8 * GRAVITY,
    RUNNING_FRAMES = 4,
};

static bool is_faster_than(const struct thing *thing, fixed speed)
{
    return int_abs(thing->speed_x) > speed || int_abs(thing->speed_y) > speed;
}

static void apply_friction(struct game *game, struct thing *thing)
{
    if (thing->flags & (IS_MISSILE | IS_CHARGING) || thing->figure.z > thing->floor)
        return;
    /* A corpse that hangs over a step slides on until it is off. */
    if (thing->flags & IS_CORPSE && is_faster_than(thing, CORPSE_SLIDING_SPEED) &&
        thing->floor != thing->sector->floor)
        return;
    const struct player *player = thing->player;
    if (is_faster_than(thing, RESTING_SPEED - 1) ||
        (player && (player->command.forward || player->command.right))) {
        thing->speed_x = fixed_multiply(thing->speed_x, FRICTION);
        thing->speed_y = fixed_multiply(thing->speed_y, FRICTION);
        return;
    }
    if (player && (unsigned)(player->body->frame - FRAME_PLAYER_SEE) < RUNNING_FRAMES)
        thing_enter_frame(game, player->body, FRAME_PLAYER_SPAWN);
    thing->speed_x = thing->speed_y = 0;
}

/* False if the thing is gone. */
static bool move_by(struct game *game, struct thing *thing, fixed dx, fixed dy)
{
    if (collision_try_move(game, thing, (struct point){thing->figure.x + dx, thing->figure.y + dy}))
        return true;
    if (thing->player) {
        slide_move(game, thing);
    } else if (thing->flags & IS_MISSILE) {
        const struct line *line = collision_findings(game)->ceiling_line;
        if (line && line->back->ceiling_picture == game->stage.level->sky_flat) {
            thing_remove(game, thing);
            return false;
        }
        missile_explode(game, thing);
    } else {
        thing->speed_x = thing->speed_y = 0;
    }
    return true;
}

static void travel(struct game *game, struct thing *thing)
{
    fixed dx = thing->speed_x = int_clamp(thing->speed_x, -TOP_SPEED, TOP_SPEED);
    fixed dy = thing->speed_y = int_clamp(thing->speed_y, -TOP_SPEED, TOP_SPEED);

    /* Demo quirk: only a fast move north or east is made in two halves, which round differently. */
    if (dx > TOP_SPEED / 2 || dy > TOP_SPEED / 2) {
        if (!move_by(game, thing, dx / 2, dy / 2))
            return;
        dx >>= 1;
        dy >>= 1;
    }
    if (move_by(game, thing, dx, dy))
        apply_friction(game, thing);
}

static void hover_toward_target(struct thing *thing)
{
    fixed distance = geometry_distance(thing_point(thing), thing_point(thing->target));
    fixed rise = thing->target->figure.z + (thing->height >> 1) - thing->figure.z;
    if (rise < 0 && distance < -rise * 3)
        thing->figure.z -= FLYING_CLIMB;
    else if (rise > 0 && distance < rise * 3)
        thing->figure.z += FLYING_CLIMB;
}

static void land(struct game *game, struct thing *thing)
{
    /* Demo quirk: a charging lost soul bounces off the floor only since The Ultimate DOOM. Before,
     * it was stopped first and turned round after. */
    bool bounces = game->edition == EDITION_ULTIMATE || game->edition >= EDITION_TNT;
    bool charging = thing->flags & IS_CHARGING;
    if (charging && bounces)
        thing->speed_z = -thing->speed_z;
    if (thing->player && thing->speed_z < -HARD_LANDING_SPEED) {
        thing->player->eye_speed = thing->speed_z >> 3;
        event_sound(game, thing, SOUND_OOF);
    }
    thing->speed_z = int_max(thing->speed_z, 0);
    thing->figure.z = thing->floor;
    if (charging && !bounces)
        thing->speed_z = -thing->speed_z;
}

static void bump_ceiling(struct thing *thing)
{
    thing->speed_z = int_min(thing->speed_z, 0);
    thing->figure.z = thing->ceiling - thing->height;
    if (thing->flags & IS_CHARGING)
        thing->speed_z = -thing->speed_z;
}

static void rise_or_fall(struct game *game, struct thing *thing)
{
    /* The feet take a step at once; the eye follows smoothly. */
    if (thing->player && thing->figure.z < thing->floor) {
        thing->player->eye_height -= thing->floor - thing->figure.z;
        thing->player->eye_speed = (PLAYER_EYE_HEIGHT - thing->player->eye_height) >> 3;
    }
    thing->figure.z += thing->speed_z;
    if ((thing->flags & (IS_FLIER | IS_CHARGING | IS_CHANGING_HEIGHT)) == IS_FLIER && thing->target)
        hover_toward_target(thing);

    bool fragile = (thing->flags & (IS_MISSILE | IS_GHOST)) == IS_MISSILE;
    bool landed = thing->figure.z <= thing->floor;
    if (landed)
        land(game, thing);
    else if (!(thing->flags & IS_WEIGHTLESS))
        thing->speed_z -= thing->speed_z ? GRAVITY : 2 * GRAVITY;

    bool bumped = !(landed && fragile) && thing->figure.z + thing->height > thing->ceiling;
    if (bumped)
        bump_ceiling(thing);
    if (fragile && (landed || bumped))
        missile_explode(game, thing);
}

bool motion_tick(struct game *game, struct thing *thing)
{
    if (thing->speed_x || thing->speed_y) {
        travel(game, thing);
    } else if (thing->flags & IS_CHARGING) {
        thing->flags &= ~IS_CHARGING;
        thing_halt(thing);
        thing_enter_frame(game, thing, game->definitions.things[thing->type].spawn_frame);
    }
    if (thing->actor.kind != ACTOR_GONE && (thing->figure.z != thing->floor || thing->speed_z))
        rise_or_fall(game, thing);
    return thing->actor.kind != ACTOR_GONE;
}
