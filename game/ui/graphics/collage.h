/* A screen made of patches, of which few change from frame to frame. Its owner lists them all, from
 * the back to the front; the collage repaints only where the list differs from the last one. So
 * graphics of any size may overlap, and none leaves a trace when it goes. */
#pragma once

#include "game/ui/graphics/easel.h"

enum { COLLAGE_LIMIT = 160, COLLAGE_DIGITS = 10 };

/* Paints what lies behind the patches, wherever the easel's pen may draw. */
typedef void collage_backing(const struct easel *easel, const void *context);

/* A zeroed struct is empty. */
struct collage {
    struct collage_piece {
        picture_id patch;
        int16_t x, y;
    } listed[COLLAGE_LIMIT], painted[COLLAGE_LIMIT];
    struct area areas[COLLAGE_LIMIT]; /* of those painted */
    int listed_count, painted_count;
};

struct collage_numerals {
    picture_id digits[COLLAGE_DIGITS], minus;
};

/* Adds to the list. Listing PICTURE_NONE keeps a place, so that those after it do not seem new. */
void collage_add(struct collage *collage, picture_id patch, int x, int y);

/* Adds the last `most` digits of a number, padded with zeros to `least`, so that they end at x.
 * Always takes `most` + 1 places. Returns the x at which the digits begin. */
int collage_add_number(struct collage *collage, const struct easel *easel,
                       const struct collage_numerals *numerals, int value, int least, int most,
                       int x, int y);

/* Paints within the easel's clip, all of it if `afresh`, and empties the list. Returns an area that
 * holds all that changed. */
struct area collage_paint(struct collage *collage, const struct easel *easel, bool afresh,
                          collage_backing *backing, const void *context);
