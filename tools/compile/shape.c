/* Finds the surface of a union of convex solids: each side is cut by the solids that touch it, and
 * what falls inside one of them is dropped. */
#include "tools/compile/shape.h"

void shape_index(struct shape *shape, struct obstack *stack)
{
    struct bounds *boxes = TAKE(stack, struct bounds, shape->solids.count);
    shape->bounds = bounds_empty();
    for (int i = 0; i < shape->solids.count; i++) {
        boxes[i] = shape->solids.items[i].bounds;
        shape->bounds = bounds_joined(shape->bounds, boxes[i]);
    }
    shape->index = bounds_tree_build(stack, boxes, shape->solids.count);
}

bool shape_holds(const struct shape *shape, struct vector point, enum stuff last, double margin)
{
    struct bounds reach = bounds_round(point, margin);
    for (int cursor = 0, i; (i = bounds_tree_next(&shape->index, &reach, &cursor)) >= 0;) {
        const struct solid *solid = &shape->solids.items[i];
        bool inside = solid->stuff <= last;
        for (int side = 0; inside && side < solid->sides.count; side++)
            inside = plane_height(solid->sides.items[side].plane, point) <= margin;
        if (inside)
            return true;
    }
    return false;
}

struct cutter {
    const struct shape *shape;
    enum stuff last;
    struct obstack *kept, scratch;
    const struct solid *owner; /* of the side being cut */
    struct piece side;
    LIST(struct winding) parts, spared;
    LIST(struct piece) surface;
};

static bool may_cover(const struct cutter *cutter, const struct solid *other)
{
    if (other == cutter->owner || other->stuff > cutter->last)
        return false;
    return other->stuff <= STUFF_DETAIL ||
           (other->stuff == STUFF_LIQUID && cutter->owner->stuff == STUFF_LIQUID);
}

/* Of two sides that lie in one place and face one way, exactly one must stay. */
static bool prevails(const struct solid *solid, const struct solid *other)
{
    return solid->stuff != other->stuff ? solid->stuff < other->stuff : solid > other;
}

/* Adds to `spared` what the solid leaves of a part: all of it, uncut, if they only touch. */
static void subtract(struct cutter *cutter, struct winding part, const struct solid *solid)
{
    int spared_before = cutter->spared.count;
    struct winding inside = part;
    for (int i = 0; i < solid->sides.count && inside.count; i++) {
        const struct plane *plane = solid->sides.items[i].plane;
        struct winding halves[2];
        winding_split(&cutter->scratch, inside, plane, ON_DRAWN, halves);
        if (halves[0].count)
            APPEND(&cutter->spared, halves[0]);
        if (halves[0].count || halves[1].count)
            inside = halves[1];
        else if (vector_dot(plane->normal, cutter->side.plane->normal) > 0 &&
                 prevails(cutter->owner, solid))
            inside.count = 0;
    }
    if (!inside.count) {
        cutter->spared.count = spared_before;
        APPEND(&cutter->spared, part);
    }
}

static bool is_crowded(const struct cutter *cutter, const struct bounds *reach)
{
    enum { CROWD = 48, SMALL = 256 };
    int count = 0, axis = bounds_longest(*reach);
    if (reach->high.at[axis] - reach->low.at[axis] < SMALL)
        return false;
    for (int cursor = 0;
         count < CROWD && bounds_tree_next(&cutter->shape->index, reach, &cursor) >= 0;)
        count++;
    return count == CROWD;
}

static void cut(struct cutter *cutter, struct winding winding)
{
    struct bounds reach = bounds_grown(winding_bounds(winding), ON_DRAWN);
    if (is_crowded(cutter, &reach)) { /* or a floor under n solids would take n * n steps */
        int axis = bounds_longest(reach);
        struct plane middle = {vector_along(axis),
                               MAPPERS_GRID * round(bounds_centre(reach).at[axis] / MAPPERS_GRID)};
        struct winding halves[2];
        winding_split(&cutter->scratch, winding, &middle, ON_DRAWN, halves);
        cut(cutter, halves[0]);
        cut(cutter, halves[1]);
        return;
    }
    cutter->parts.count = 0;
    APPEND(&cutter->parts, winding);
    for (int cursor = 0, i; cutter->parts.count &&
                            (i = bounds_tree_next(&cutter->shape->index, &reach, &cursor)) >= 0;) {
        const struct solid *other = &cutter->shape->solids.items[i];
        if (!may_cover(cutter, other))
            continue;
        cutter->spared.count = 0;
        for (int part = 0; part < cutter->parts.count; part++)
            subtract(cutter, cutter->parts.items[part], other);
        cutter->parts.count = 0;
        for (int part = 0; part < cutter->spared.count; part++)
            APPEND(&cutter->parts, cutter->spared.items[part]);
    }
    for (int part = 0; part < cutter->parts.count; part++) {
        struct piece piece = cutter->side;
        piece.winding = winding_copy(cutter->kept, cutter->parts.items[part]);
        APPEND(&cutter->surface, piece);
    }
}

struct pieces shape_surface(const struct shape *shape, enum stuff last, struct obstack *stack)
{
    struct cutter cutter = {.shape = shape, .last = last, .kept = stack};
    memory_start(&cutter.scratch);
    for (int i = 0; i < shape->solids.count; i++) {
        const struct solid *solid = cutter.owner = &shape->solids.items[i];
        for (int side = 0; solid->stuff <= last && side < solid->sides.count; side++) {
            void *mark = memory_mark(&cutter.scratch);
            cutter.side = solid->sides.items[side];
            if (solid->stuff == STUFF_SHEET)
                APPEND(&cutter.surface, cutter.side);
            else if (solid->stuff <= STUFF_DETAIL || cutter.side.mapping != POLYGON_NONE)
                cut(&cutter, cutter.side.winding);
            memory_release(&cutter.scratch, mark);
        }
    }
    struct pieces surface = {TAKE(stack, struct piece, cutter.surface.count), cutter.surface.count};
    for (int i = 0; i < surface.count; i++)
        surface.items[i] = cutter.surface.items[i];
    LIST_RELEASE(&cutter.parts);
    LIST_RELEASE(&cutter.spared);
    LIST_RELEASE(&cutter.surface);
    memory_release(&cutter.scratch, NULL);
    return surface;
}
