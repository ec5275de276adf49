/* Points, lines and gaps. The rounding in each function is part of the game: demos depend on it. */
#pragma once

#include "world/level.h"

enum { SIDE_FRONT, SIDE_BACK };

/* A directed stretch from a point. */
struct stretch {
    fixed x, y, dx, dy;
};

/* The open space between the two sectors of a line. */
struct gap {
    fixed bottom, top;
};

/* Up to an eighth too long. */
static inline fixed geometry_length(fixed dx, fixed dy)
{
    dx = int_abs(dx);
    dy = int_abs(dy);
    return dx + dy - (int_min(dx, dy) >> 1);
}

static inline fixed geometry_distance(struct point a, struct point b)
{
    return geometry_length(a.x - b.x, a.y - b.y);
}

static inline struct point geometry_step(struct point from, angle direction, fixed distance)
{
    return (struct point){from.x + fixed_multiply(distance, angle_cosine(direction)),
                          from.y + fixed_multiply(distance, angle_sine(direction))};
}

static inline struct box geometry_square(struct point centre, fixed radius)
{
    return (struct box){centre.x - radius, centre.x + radius, centre.y - radius, centre.y + radius};
}

static inline struct stretch geometry_stretch(struct point from, struct point to)
{
    return (struct stretch){from.x, from.y, to.x - from.x, to.y - from.y};
}

static inline int geometry_line_side(const struct line *line, struct point point)
{
    if (!line->dx)
        return point.x <= line->from.x ? line->dy > 0 : line->dy < 0;
    if (!line->dy)
        return point.y <= line->from.y ? line->dx < 0 : line->dx > 0;
    return fixed_multiply(point.y - line->from.y, fixed_whole(line->dx)) >=
           fixed_multiply(point.x - line->from.x, fixed_whole(line->dy));
}

/* The same for a stretch, whose length need not be whole. */
static inline int geometry_stretch_side(const struct stretch *stretch, struct point point)
{
    if (!stretch->dx)
        return point.x <= stretch->x ? stretch->dy > 0 : stretch->dy < 0;
    if (!stretch->dy)
        return point.y <= stretch->y ? stretch->dx < 0 : stretch->dx > 0;
    fixed x = point.x - stretch->x, y = point.y - stretch->y;
    if ((stretch->dy ^ stretch->dx ^ x ^ y) < 0)
        return (stretch->dy ^ x) < 0;
    return fixed_multiply(y >> 8, stretch->dx >> 8) >= fixed_multiply(x >> 8, stretch->dy >> 8);
}

/* Without short cuts, so that it is one branch rather than four. */
static inline bool geometry_boxes_overlap(const struct box *a, const struct box *b)
{
    return (a->right > b->left) & (a->left < b->right) & (a->top > b->bottom) &
           (a->bottom < b->top);
}

/* Quicker still, for boxes so close together that no difference overflows. */
static inline bool geometry_near_boxes_overlap(const struct box *a, const struct box *b)
{
    return ((b->left - a->right) & (a->left - b->right) & (b->bottom - a->top) &
            (a->bottom - b->top)) < 0;
}

/* For a box that overlaps the line's bounds. */
static inline bool geometry_line_divides_box(const struct line *line, const struct box *box)
{
    if (!line->dx | !line->dy)
        return true;
    bool rising = (line->dx ^ line->dy) >= 0;
    struct point upper = {rising ? box->left : box->right, box->top};
    struct point lower = {rising ? box->right : box->left, box->bottom};
    return geometry_line_side(line, upper) != geometry_line_side(line, lower);
}

static inline bool geometry_line_cuts_box(const struct line *line, const struct box *box)
{
    return geometry_boxes_overlap(box, &line->bounds) && geometry_line_divides_box(line, box);
}

/* How far along `path` it meets `other`, as a fraction of its length; 0 if they are parallel. */
static inline fixed geometry_meeting(const struct stretch *path, const struct stretch *other)
{
    fixed across =
        fixed_multiply(other->dy >> 8, path->dx) - fixed_multiply(other->dx >> 8, path->dy);
    if (!across)
        return 0;
    return fixed_divide(fixed_multiply((other->x - path->x) >> 8, other->dy) +
                            fixed_multiply((path->y - other->y) >> 8, other->dx),
                        across);
}

/* Empty for a line with one side. */
static inline struct gap geometry_gap(const struct line *line)
{
    if (!line->back)
        return (struct gap){0, 0};
    return (struct gap){int_max(line->front->floor, line->back->floor),
                        int_min(line->front->ceiling, line->back->ceiling)};
}

/* The sector across one of a sector's lines, or NULL. */
static inline struct sector *geometry_neighbour(const struct sector *sector, int index)
{
    const struct line *line = sector->lines[index];
    if (!(line->flags & LINE_TWO_SIDED))
        return NULL;
    return line->front == sector ? line->back : line->front;
}
