/* A stretch of a wall, and its geometry against another's line. All of it is exact in 64 bits.
 *
 * Lines run through whole points. A piece's ends are fixed-point, and are always worked out from
 * the two lines that cross there, so that errors do not pile up from one cut to the next. */
#pragma once

#include "world/level.h"
#include "world/walls/wall_list.h"

struct piece_line {
    int16_t x, y, dx, dy;
};

enum { PIECE_UNRANKED = UINT8_MAX };

struct piece {
    struct point from, to;  /* it faces right */
    struct piece_line line; /* runs the way of the wall's front */
    int wall;
    uint8_t side; /* the wall_side that it shows */
    uint8_t rank; /* the lowest rank divides a region first */
    bool settled; /* known to be of no use in dividing its region */
};

/* Where the ends of a cut may lie. */
enum piece_grid {
    PIECE_FINE,  /* on 65536ths of a unit, and the parts keep the wall's line */
    PIECE_WHOLE, /* on whole units, as a BSP file needs, and each part is a line of its own */
};

/* As bits: the sides of a line that a piece's ends reach. */
enum piece_place { PIECE_ON_LINE, PIECE_RIGHT, PIECE_LEFT, PIECE_ACROSS };

/* A line, made ready to test many points. */
struct cutter {
    struct piece_line line;
    enum piece_grid grid;
    int64_t low, high; /* a point whose cross product lies between these is on the line */
};

/* One side of a whole wall, whose front runs between these whole points. */
struct piece piece_between(struct point from, struct point to, int wall, enum wall_side side);

struct cutter cutter_along(struct piece_line line, enum piece_grid grid);

static inline int64_t cutter_cross(const struct cutter *cutter, struct point point)
{
    return (int64_t)cutter->line.dx * point.y - (int64_t)cutter->line.dy * point.x;
}

static inline enum piece_place cutter_place_point(const struct cutter *cutter, struct point point)
{
    int64_t cross = cutter_cross(cutter, point);
    return cross < cutter->low ? PIECE_RIGHT : cross > cutter->high ? PIECE_LEFT : PIECE_ON_LINE;
}

static inline enum piece_place cutter_place(const struct cutter *cutter, const struct piece *piece)
{
    return cutter_place_point(cutter, piece->from) | cutter_place_point(cutter, piece->to);
}

/* The side that a piece on the line faces. */
enum wall_side cutter_side_faced(const struct cutter *cutter, const struct piece *piece);

/* Cuts a piece that lies across the line into its parts, by wall_side. They share their common end
 * exactly, so no crack opens. Where the cut is rounded to an end, one part has no length. */
void cutter_cut(const struct cutter *cutter, const struct piece *piece, struct piece parts[2]);

static inline bool piece_has_length(const struct piece *piece)
{
    return piece->from.x != piece->to.x || piece->from.y != piece->to.y;
}

/* In units, and up to an eighth too long, but quick. */
int piece_rough_length(struct point from, struct point to);

/* To the nearest unit. */
int piece_distance(int dx, int dy);
