/* Steers by feeling ahead, as an insect does. */
#include "game/polygon/ramble.h"

#include "game/polygon/body.h"

enum {
    FEELING_TICS = 7,
    FEELER_LENGTH = 384,
    KNEE = 24, /* stairs do not count as walls */

    NOD = ANGLE_45 / 50, /* the most in one tic */
};

static bool has_room_at(const struct outing *outing, struct polygon_point origin)
{
    struct polygon_box box = body_box(origin);
    return polygon_cell_at(outing->world, origin.at) != POLYGON_NONE &&
           !(polygon_contents_in(outing->world, 0, &box) & POLYGON_SOLID);
}

/* If the map has no such place, the leg goes on from where the last ended. */
static void begin_leg(struct outing *outing, int leg)
{
    const struct polygon_world *world = outing->world;
    int first = world->entity_count * leg / RAMBLE_LEGS;
    int end = world->entity_count * (leg + 1) / RAMBLE_LEGS;
    for (const struct polygon_entity *entity = world->entities + first;
         leg > 0 && entity < world->entities + end; entity++) {
        struct polygon_point origin = space_point(entity->origin);
        origin.at[SPACE_UP] += POLYGON_PLAYER_BELOW + 1;
        if (entity->model == POLYGON_NONE && has_room_at(outing, origin)) {
            outing_place(outing, origin, leg * 3 * ANGLE_45);
            return;
        }
    }
}

static int32_t roomiest_turn(const struct outing *outing)
{
    static const int eighths[] = {0, 1, -1, 2, -2, 3};
    const float reluctance = 0.85f; /* to take each sharper turn */
    struct polygon_box box = body_box(outing->body.origin);
    box.low[SPACE_UP] += KNEE;
    int32_t best = 0;
    float most_room = 0, liking = 1;
    for (int i = 0; i < COUNT_OF(eighths) && most_room < liking; i++) {
        int32_t turn = eighths[i] * (int32_t)ANGLE_45;
        angle yaw = outing->body.attitude.yaw + (angle)turn;
        struct polygon_point feeler = {
            {space_cosine(yaw) * FEELER_LENGTH, space_sine(yaw) * FEELER_LENGTH}};
        float room = obstacles_trace(outing, &box, feeler, OUTING_NOTHING).trace.fraction * liking;
        if (room >= most_room)
            best = turn, most_room = room;
        liking *= reluctance;
    }
    return best;
}

bool ramble_tic(struct ramble *ramble, struct outing *outing)
{
    static const struct outing_manner manner = {.move_speed = OUTING_USUAL_SPEED};
    if (ramble->tics == RAMBLE_TICS)
        return false;
    if (ramble->tics == 0)
        outing_return_to_start(outing);
    if (ramble->tics % RAMBLE_LEG_TICS == 0)
        begin_leg(outing, ramble->tics / RAMBLE_LEG_TICS);
    if (ramble->tics % FEELING_TICS == 0)
        ramble->turn = roomiest_turn(outing) / FEELING_TICS;

    angle phase = ramble->tics++ % RAMBLE_LEG_TICS * (UINT32_MAX / RAMBLE_LEG_TICS);
    struct intent intent = {.turn = ramble->turn,
                            .pitch = fixed_multiply(angle_cosine(phase), NOD)};
    intent.held[CONTROL_FORWARD] = intent.held[CONTROL_RUN] = true;
    outing_tic(outing, &intent, &manner);
    outing->message = outing->next_map = NULL;
    return true;
}
