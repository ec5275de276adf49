/* From a convex polygon to the pixels whose centres it covers.
 *
 * Two faces with an edge in common work it out from the same integers in the same order, and so
 * agree to the pixel on where one ends and the other begins. That is why there are no cracks. */
#pragma once

#include "render/polygon/lens.h"

struct outline_corner {
    struct lattice_point view;
    fixed x, y;       /* on the screen, unless it is outside */
    uint32_t outside; /* a bit for each side of the view's pyramid that it is beyond */
    uint32_t placing; /* the lens's, when this was worked out */
};

struct outline_row {
    int16_t left, right; /* empty unless left < right */
};

/* Rounding can dent a polygon, so each of the four cuts may add half as many corners again. */
enum { OUTLINE_CORNERS_MOST = POLYGON_CORNERS_MOST * 81 / 16 + 1 };

struct outline {
    struct lens_rectangle bounds;
    int32_t nearest, farthest; /* z in view space */
    struct outline_row *rows;  /* one for each of the screen's; see outline_scan */

    const struct outline_corner *corners[2][OUTLINE_CORNERS_MOST];
    int side, count; /* corners[side] is the polygon, and the other is room for cutting it */
    struct outline_corner cuts[4 * OUTLINE_CORNERS_MOST];
    int cut_count;

    const struct lattice_point *points;
    struct outline_corner *projected; /* one for each point, since most serve several faces */
};

/* Clips and projects the polygon with these points. False if it is off the screen. The bounds may
 * be empty, for a polygon that lies between the centres of pixels. */
bool outline_trace(struct outline *outline, const struct lens *lens, const int32_t *points,
                   int count);

/* Fills in the rows within the bounds. */
void outline_scan(struct outline *outline);
