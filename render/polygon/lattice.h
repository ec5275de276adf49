/* A world's geometry once more, in integers. Whatever is done for each point, node or row of pixels
 * is done with these, because an emulated or early FPU is many times slower than its processor. */
#pragma once

#include "render/polygon/space.h"

enum {
    LATTICE_BITS = 10,           /* of fraction in a coordinate */
    LATTICE_DIRECTION_BITS = 30, /* and in a direction */
};

struct lattice_point {
    int32_t at[3];
};

struct lattice_box {
    struct lattice_point low, high;
};

struct lattice_ball {
    struct lattice_point centre;
    int32_t radius;
};

struct lattice_node {
    struct lattice_point normal;
    int32_t distance;
    struct lattice_ball bounds;
};

/* Indexed as the world's arrays are. */
struct lattice {
    struct lattice_point *points;
    struct lattice_node *nodes;
    struct lattice_box *cells, *models;
};

/* False if memory runs out. */
bool lattice_build(struct lattice *lattice, const struct polygon_world *world, struct arena *arena);

/* A place beyond POLYGON_REACH is brought within it. */
struct lattice_point lattice_place(const float at[3]);
struct lattice_point lattice_direction(const float at[3]);

static inline int32_t lattice_dot(const struct lattice_point *direction,
                                  const struct lattice_point *point)
{
    const int32_t *a = direction->at, *b = point->at;
    return (int32_t)(((int64_t)a[0] * b[0] + (int64_t)a[1] * b[1] + (int64_t)a[2] * b[2]) >>
                     LATTICE_DIRECTION_BITS);
}

/* How far a point is in front of a node's plane. */
static inline int32_t lattice_height(const struct lattice_node *node,
                                     const struct lattice_point *point)
{
    return lattice_dot(&node->normal, point) - node->distance;
}
