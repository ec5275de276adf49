/* A line of sight is followed through the tree, and each line that it crosses narrows the range of
 * slopes that get through. The outcome does not depend on the order of the lines, and what hid a
 * player a moment ago usually still does, so the leaf that last blocked a looker is tried first. */
#include "game/rules/sight.h"

#include "game/rules/geometry.h"

enum { SIDE_ON = 2, NO_PARENT = -1 };

struct sight_map {
    /* For each node and leaf: twice its parent's index, plus the side of it that it is on. */
    int *node_parents, *leaf_parents;
    level_child *stack;
};

struct gaze {
    struct stretch path;
    struct point end;
    fixed eye;
    fixed bottom, top; /* what still shows, as heights above the eye at the far end */
};

bool sight_create(struct stage *stage)
{
    const struct level *level = stage->level;
    struct sight_map *map = stage->sight = ARENA_NEW(&stage->arena, struct sight_map, 1);
    if (!map)
        return false;
    map->node_parents = ARENA_NEW(&stage->arena, int, level->node_count + level->leaf_count);
    map->stack = ARENA_NEW(&stage->arena, level_child, level->node_count + 1);
    if (!map->node_parents || !map->stack)
        return false;
    map->leaf_parents = map->node_parents + level->node_count;

    int depth = 0;
    *(level->root < 0 ? &map->leaf_parents[~level->root] : &map->node_parents[level->root]) =
        NO_PARENT;
    if (level->root >= 0)
        map->stack[depth++] = level->root;
    while (depth > 0) {
        int node = map->stack[--depth];
        for (int side = 0; side < 2; side++) {
            level_child child = level->nodes[node].children[side];
            *(child < 0 ? &map->leaf_parents[~child] : &map->node_parents[child]) = 2 * node + side;
            if (child >= 0)
                map->stack[depth++] = child;
        }
    }
    return true;
}

/* Works in whole units, and has a third answer for a point on the line. */
static inline int side_of(struct stretch line, fixed x, fixed y)
{
    if (!line.dx)
        return x == line.x ? SIDE_ON : x < line.x ? line.dy > 0 : line.dy < 0;
    if (!line.dy) /* demo quirk: x is compared with y */
        return x == line.y ? SIDE_ON : y <= line.y ? line.dx < 0 : line.dx > 0;
    int left = fixed_whole(line.dy) * fixed_whole(x - line.x);
    int right = fixed_whole(line.dx) * fixed_whole(y - line.y);
    return right == left ? SIDE_ON : right > left;
}

static inline bool separates(struct stretch line, struct point a, struct point b)
{
    return side_of(line, a.x, a.y) != side_of(line, b.x, b.y);
}

static bool gets_past(struct gaze *gaze, const struct line *line)
{
    struct stretch across = {line->from.x, line->from.y, line->dx, line->dy};
    if (!separates(across, (struct point){gaze->path.x, gaze->path.y}, gaze->end))
        return true;
    if (!line->back || !(line->flags & LINE_TWO_SIDED))
        return false;
    bool step = line->front->floor != line->back->floor;
    bool lintel = line->front->ceiling != line->back->ceiling;
    if (!step && !lintel)
        return true;
    struct gap gap = geometry_gap(line);
    if (gap.bottom >= gap.top)
        return false;
    fixed fraction = geometry_meeting(&gaze->path, &across);
    if (step)
        gaze->bottom = int_max(gaze->bottom, fixed_divide(gap.bottom - gaze->eye, fraction));
    if (lintel)
        gaze->top = int_min(gaze->top, fixed_divide(gap.top - gaze->eye, fraction));
    return gaze->top > gaze->bottom;
}

static bool gets_through(const struct level *level, struct gaze *gaze, int leaf)
{
    const struct segment *segment = &level->segments[level->leaves[leaf].first_segment];
    for (int left = level->leaves[leaf].segment_count; left > 0; left--, segment++)
        if (separates(gaze->path, segment->line->from, segment->line->to) &&
            !gets_past(gaze, segment->line))
            return false;
    return true;
}

static inline struct stretch partition_of(const struct node *node)
{
    return (struct stretch){node->x, node->y, node->dx, node->dy};
}

/* Whether the search from the root would come to this leaf. */
static bool enters(const struct stage *stage, const struct gaze *gaze, int leaf)
{
    const struct sight_map *map = stage->sight;
    for (int link = map->leaf_parents[leaf]; link != NO_PARENT;
         link = map->node_parents[link >> 1]) {
        struct stretch partition = partition_of(&stage->level->nodes[link >> 1]);
        int near = side_of(partition, gaze->path.x, gaze->path.y) & 1;
        if (near != (link & 1) && near == side_of(partition, gaze->end.x, gaze->end.y))
            return false;
    }
    return true;
}

/* The first leaf in which the gaze is blocked, or -1. */
static int blocking_leaf(const struct stage *stage, struct gaze *gaze)
{
    const struct level *level = stage->level;
    level_child *stack = stage->sight->stack, *top = stack;
    for (level_child child = level->root;; child = *--top) {
        while (child >= 0) {
            const struct node *node = &level->nodes[child];
            int near = side_of(partition_of(node), gaze->path.x, gaze->path.y) & 1;
            if (near != side_of(partition_of(node), gaze->end.x, gaze->end.y))
                *top++ = node->children[!near];
            child = node->children[near];
        }
        if (!gets_through(level, gaze, ~child))
            return ~child;
        if (top == stack)
            return -1;
    }
}

static bool is_rejected(const struct level *level, const struct sector *a, const struct sector *b)
{
    unsigned bit = (unsigned)(a - level->sectors) * level->sector_count + (b - level->sectors);
    return level->reject.size && level->reject.data[bit >> 3] >> (bit & 7) & 1;
}

bool sight_is_clear(struct stage *stage, struct thing *looker, const struct thing *other)
{
    if (is_rejected(stage->level, looker->sector, other->sector))
        return false;
    fixed eye = looker->figure.z + looker->height - (looker->height >> 2);
    struct gaze gaze = {geometry_stretch(thing_point(looker), thing_point(other)),
                        thing_point(other), eye, other->figure.z - eye,
                        other->figure.z + other->height - eye};

    int hint = looker->sight_hint - 1;
    struct gaze trial = gaze;
    if (hint >= 0 && !gets_through(stage->level, &trial, hint) && enters(stage, &gaze, hint))
        return false;
    looker->sight_hint = blocking_leaf(stage, &gaze) + 1;
    return !looker->sight_hint;
}
