#include "tools/compile/lamps.h"

#include "base/numbers.h"

enum { USUAL_BRIGHTNESS = 300, USUAL_CONE = 40, BOUNCED_LIGHT = 24, STARTS_OFF = 1 };

/* The distance at which an inverse falloff gives the lamp's own brightness. */
#define UNIT_DISTANCE 128.0
#define FAINTEST      1.5
#define USUAL_SLANT   0.5

static double strength_at(const struct lamp *lamp, double distance)
{
    double faded = distance * lamp->fading, size = fabs(lamp->brightness);
    double share =
        UNIT_DISTANCE / (faded + (lamp->falloff == LAMP_SOFT_INVERSE_SQUARE ? UNIT_DISTANCE : 1));
    switch (lamp->falloff) {
    case LAMP_LINEAR:
        return size > faded ? size - faded : 0;
    case LAMP_INVERSE:
        return size * share;
    case LAMP_INVERSE_SQUARE:
    case LAMP_SOFT_INVERSE_SQUARE:
        return size * share * share;
    default:
        return size;
    }
}

double lamp_light_at(const struct lamp *lamp, struct vector point, struct vector normal)
{
    struct vector way = vector_subtract(lamp->origin, point);
    double distance = vector_length(way), rise = vector_dot(way, normal);
    if (rise <= 0 || distance > lamp->reach ||
        -vector_dot(way, lamp->aim) < lamp->cone_cosine * distance)
        return 0;
    return copysign(strength_at(lamp, distance), lamp->brightness) *
           (1 - lamp->slant_share + lamp->slant_share * rise / distance);
}

static double reach_of(const struct lamp *lamp)
{
    double reach = POLYGON_REACH;
    while (reach > 1 && strength_at(lamp, reach * 0.9) < FAINTEST)
        reach *= 0.9;
    return reach;
}

/* From a "mangle": degrees anticlockwise from east, then degrees up. */
static struct vector heading_of(struct vector mangle)
{
    double yaw = mangle.x * VECTOR_RADIANS_PER_DEGREE, pitch = mangle.y * VECTOR_RADIANS_PER_DEGREE;
    return vector_of(cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch));
}

static bool find_aim(const struct brush_map *map, const struct brush_entity *entity,
                     struct lamp *lamp)
{
    struct vector vector;
    if (brush_entity_vector(map, entity, "mangle", &vector)) {
        lamp->aim = heading_of(vector);
        return true;
    }
    const char *target = brush_entity_text(map, entity, "target");
    for (int i = 0; *target && i < map->entities.count; i++) {
        const struct brush_entity *other = &map->entities.items[i];
        if (text_equal(brush_entity_text(map, other, "targetname"), target) &&
            brush_entity_vector(map, other, "origin", &vector)) {
            lamp->aim = vector_unit(vector_subtract(vector, lamp->origin));
            return true;
        }
    }
    return false;
}

/* Half-Life's "_light" is a colour and then a brightness. */
static double brightness_of(const struct brush_map *map, const struct brush_entity *entity)
{
    char *rest = (char *)brush_entity_text(map, entity, "_light");
    double last = 0;
    for (int i = 0; i < 4; i++) {
        char *start = rest;
        double number = strtod(start, &rest);
        last = rest != start && fabs(number) < 1e9 ? number : last;
    }
    double brightness = brush_entity_number(map, entity, "light", last);
    return brightness == 0 ? USUAL_BRIGHTNESS : brightness;
}

static bool read_lamp(const struct brush_map *map, const struct brush_entity *entity,
                      struct lamp *lamp)
{
    if (!text_starts_with(brush_entity_text(map, entity, "classname"), "light") ||
        !brush_entity_vector(map, entity, "origin", &lamp->origin) ||
        (*brush_entity_text(map, entity, "targetname") &&
         (int)brush_entity_number(map, entity, "spawnflags", 0) & STARTS_OFF))
        return false;
    lamp->brightness = brightness_of(map, entity);
    lamp->falloff = int_clamp((int)brush_entity_number(map, entity, "delay", LAMP_LINEAR),
                              LAMP_LINEAR, LAMP_SOFT_INVERSE_SQUARE);
    lamp->fading = brush_entity_number(map, entity, "wait", 1);
    lamp->fading = lamp->fading > 0 ? lamp->fading : 1;
    lamp->slant_share =
        fmax(0, fmin(brush_entity_number(map, entity, "_anglescale", USUAL_SLANT), 1));
    lamp->reach = reach_of(lamp);
    double cone = brush_entity_number(map, entity, "angle", 0);
    lamp->cone_cosine = find_aim(map, entity, lamp)
                            ? cos((cone > 0 ? cone : USUAL_CONE) / 2 * VECTOR_RADIANS_PER_DEGREE)
                            : -2;
    return true;
}

struct lamps lamps_gather(struct job *job)
{
    const struct brush_map *map = job->map;
    const struct brush_entity *world = job->worldspawn;
    struct lamps lamps = {
        .items = TAKE(&job->kept, struct lamp, map->entities.count),
        .least = brush_entity_number(map, world, "_minlight",
                                     brush_entity_number(map, world, "light", 0)),
        .sun = brush_entity_number(map, world, "_sunlight", 0),
        .dome = brush_entity_number(map, world, "_sunlight2", 0),
    };
    if (brush_entity_number(map, world, "_bounce", 0) > 0) /* it counts on light in its shadows */
        lamps.least = fmax(lamps.least, BOUNCED_LIGHT);
    struct vector mangle = vector_of(0, -90, 0);
    if (!brush_entity_vector(map, world, "_sunlight_mangle", &mangle))
        brush_entity_vector(map, world, "_sun_mangle", &mangle);
    lamps.to_sun = vector_scale(heading_of(mangle), -1);

    struct bounds *reaches = TAKE(&job->kept, struct bounds, map->entities.count);
    for (int i = 0; i < map->entities.count; i++) {
        struct lamp *lamp = &lamps.items[lamps.count];
        if (read_lamp(map, &map->entities.items[i], lamp))
            reaches[lamps.count++] = bounds_round(lamp->origin, lamp->reach);
    }
    lamps.index = bounds_tree_build(&job->kept, reaches, lamps.count);
    return lamps;
}
