/* Makes fixtures of a world's entities. */
#include "game/polygon/fixture.h"

enum {
    NOT_ON_MEDIUM = 512, /* a bit of "spawnflags" */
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
        fixture_fit(
            outing, fixture,
            fixture_number(outing, fixture, "lip", class_of(outing->world, fixture->entity)->lip));
    fixtures_link_doors(outing);
    for (struct fixture *fixture = fixtures; fixture < end; fixture++) {
        if (fixture->traits & TRAIT_SEEN)
            fixture_place(outing, fixture, fixture->stops[fixture->heading]);
        fixture->last_displacement = fixture->displacement;
    }
}
