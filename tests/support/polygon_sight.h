/* What a ray meets in a polygon world, found in two ways that should agree. */
#pragma once

#include "world/brush/vector.h"
#include "world/polygon/world.h"

struct sighting {
    int face; /* POLYGON_NONE if it meets none */
    double distance;
};

/* Tries each face in a range, such as a model's. */
struct sighting sight_among(const struct polygon_world *world, struct polygon_range faces,
                            struct vector eye, struct vector way);

/* Walks from the eye's cell through portals, and tries only the faces of the cells on the way. */
struct sighting sight_through_portals(const struct polygon_world *world, struct vector eye,
                                      struct vector way);

struct vector sight_corner(const struct polygon_world *world, struct polygon_range corners,
                           int index);

/* The plane of a face or a portal, facing the side that it is seen from. */
struct plane sight_plane(const struct polygon_world *world, int node, int side);
