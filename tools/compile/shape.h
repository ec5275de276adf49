/* A model while it is being compiled: the solids that it is made of, and what shows of them. */
#pragma once

#include "tools/compile/winding.h"

/* Where two solids meet, the earlier kind hides the later. */
enum stuff {
    STUFF_WALL,   /* seals the map and bounds its cells */
    STUFF_DETAIL, /* opaque, but stands within cells */
    STUFF_LIQUID,
    STUFF_VEIL,  /* hides nothing: a fence, or an illusion */
    STUFF_SHEET, /* a triangle: one side, seen from both, with nothing behind it */
};

/* A convex polygon of a solid's surface. */
struct piece {
    struct winding winding;
    const struct plane *plane;
    int mapping; /* POLYGON_NONE if it is not drawn */
    bool two_sided;
};

struct pieces {
    struct piece *items;
    int count;
};

struct solid {
    enum stuff stuff;
    int contents; /* enum polygon_contents; 0 if it is in nothing's way */
    struct pieces sides;
    struct bounds bounds;
};

struct shape {
    LIST(struct solid) solids;
    struct bounds bounds;
    struct bounds_tree index;
    double least_light;
};

/* Call once all the solids are in. */
void shape_index(struct shape *shape, struct obstack *stack);

/* Whether a point is within `margin` of a solid whose stuff is `last` or earlier. */
bool shape_holds(const struct shape *shape, struct vector point, enum stuff last, double margin);

/* The parts of such solids' sides that no other of them covers. */
struct pieces shape_surface(const struct shape *shape, enum stuff last, struct obstack *stack);
