/* Questions about a brush map's geometry, answered by the first stages of the compiler. */
#pragma once

#include "world/brush/brush_map.h"

struct survey;

struct survey_leak {
    int entity;         /* one that the outside can reach */
    struct vector from; /* its origin */
    struct vector gap;  /* the narrowest place on the widest way out */
};

/* Stricter than the compiler: fails, naming the brush, unless every brush is a closed convex solid
 * to which each of its faces contributes. The map must outlast the survey. */
struct survey *survey_create(const struct brush_map *map, struct error *error);
void survey_destroy(struct survey *survey); /* accepts NULL */

/* Whether a point is in a wall, sky or detail brush. Doors and the like do not count. */
bool survey_is_solid(const struct survey *survey, struct vector point);

/* Whether it is in the open, and joined to the place of some entity. */
bool survey_is_inside(const struct survey *survey, struct vector point);

/* NULL if the map is sealed. */
const struct survey_leak *survey_leak(const struct survey *survey);
