/* Which face shows at each pixel, kept as spans: stretches of a row. A face's claim to some pixels
 * is a *facet*. Each row also has a list of *gaps*, the stretches that nothing has claimed yet. */
#pragma once

#include "base/list.h"
#include "render/polygon/outline.h"

enum { COVERAGE_END = -1, COVERAGE_NEARNESS_BITS = 40 };

/* 1/z across a face, which is linear on the screen: at + x * across + y * down. */
struct coverage_nearness {
    int64_t at, across, down;
};

struct facet {
    int face;       /* POLYGON_NONE where the view leaves the world */
    int prop;       /* in the scene, or POLYGON_NONE */
    int first_span; /* or COVERAGE_END */
    struct lens_rectangle bounds;
    int32_t nearest, farthest; /* as in its outline */
    struct coverage_nearness nearness;
};

struct coverage_span {
    int16_t left, right, y;
    int facet;
    int next_in_facet, next_in_row;
};

struct coverage_gap {
    int16_t left, right;
    int next; /* further right */
};

struct coverage_row {
    int first_gap, first_span;
};

struct coverage {
    int width, height;
    struct coverage_row *rows;
    int open_rows; /* those with gaps */
    LIST(struct coverage_gap) gaps;
    LIST(struct coverage_span) spans;
    LIST(struct facet) facets;
    bool starved; /* memory ran out, so the frame is incomplete */
};

void coverage_clear(struct coverage *coverage);
void coverage_release(struct coverage *coverage);

/* A facet without spans, with the outline's bounds. It lasts until the next is added. NULL if
 * memory runs out. */
struct facet *coverage_add_facet(struct coverage *coverage, const struct outline *outline, int face,
                                 int prop);

/* ---- While faces come from front to back ---- */

/* The rectangle must lie on the screen. */
bool coverage_has_gap_in(const struct coverage *coverage, struct lens_rectangle rectangle);

/* Gives the last facet whatever gaps lie within the rows. */
void coverage_claim_gaps(struct coverage *coverage, const struct outline_row *rows);

/* ---- Once no gap is left, and all facets have their nearness ---- */

/* Gives the last facet those pixels of the rows at which it is the nearest. Unless it is opaque,
 * the facets behind keep them too. */
void coverage_claim_nearer(struct coverage *coverage, const struct outline_row *rows, bool opaque);

static inline int64_t coverage_nearness_at(const struct facet *facet, int x, int y)
{
    return facet->nearness.at + facet->nearness.across * x + facet->nearness.down * y;
}
