#include "tools/compile/splitter.h"

#include "base/numbers.h"

enum {
    TRIALS = 48,    /* planes tried at a node, which keeps the whole work to n log n */
    MANY = 3000,    /* more pieces than this are simply halved */
    DEEP = 40,      /* and so are those below this depth: round things make long, thin trees */
    CUT_COST = 10,  /* each in pieces of imbalance */
    SLANT_COST = 6, /* slanted planes leave slivers */
    ON_GAIN = 4,
    FEW = 16,       /* so few are never halved */
    FAIR_SHARE = 8, /* each half has more than one piece in this many */
    WIDE = 512,     /* pieces that spread further are halved on the mappers' grid */
};

struct census {
    int counts[4]; /* by enum winding_place */
};

static struct census take_census(struct pieces pieces, const struct plane *plane)
{
    struct census census = {0};
    for (int i = 0; i < pieces.count; i++)
        census.counts[winding_place(pieces.items[i].winding, plane, ON_DRAWN)]++;
    return census;
}

static int cost_of(struct pieces pieces, const struct plane *plane)
{
    const struct census census = take_census(pieces, plane);
    return CUT_COST * census.counts[WINDING_ACROSS] - ON_GAIN * census.counts[WINDING_ON] +
           abs(census.counts[WINDING_FRONT] - census.counts[WINDING_BACK]) +
           plane_is_slanted(plane) * (SLANT_COST + pieces.count / 8);
}

static bool is_fair(struct pieces pieces, const struct plane *plane)
{
    const struct census census = take_census(pieces, plane);
    return int_min(census.counts[WINDING_FRONT], census.counts[WINDING_BACK]) >
           pieces.count / FAIR_SHARE;
}

/* Through the middle of the pieces, on a round number, where walls are likely to be. */
static bool halve(struct pieces pieces, struct plane *plane)
{
    struct bounds spread = bounds_empty();
    struct vector sum = {0};
    for (int i = 0; i < pieces.count; i++) {
        struct vector centre = winding_centre(pieces.items[i].winding);
        spread = bounds_with(spread, centre);
        sum = vector_add(sum, centre);
    }
    int axis = bounds_longest(spread);
    double grid = spread.high.at[axis] - spread.low.at[axis] > WIDE ? MAPPERS_GRID : 1;
    *plane = (struct plane){vector_along(axis), grid * round(sum.at[axis] / pieces.count / grid)};
    return is_fair(pieces, plane);
}

/* Along an edge of one of the pieces: nothing else parts a fan, such as a cone's. */
static bool part_at_edge(struct pieces pieces, struct plane *plane)
{
    for (int trial = 1; trial < 4; trial++) {
        const struct piece *piece = &pieces.items[pieces.count / 4 * trial];
        for (int edge = 0; edge < piece->winding.count; edge++) {
            *plane = winding_fence(piece->winding, edge, piece->plane->normal);
            if (is_fair(pieces, plane))
                return true;
        }
    }
    return false;
}

struct plane splitter_choose(struct pieces pieces, int depth)
{
    struct plane best;
    if ((pieces.count > MANY || (depth > DEEP && pieces.count > FEW)) &&
        (halve(pieces, &best) || part_at_edge(pieces, &best)))
        return best;
    int trials = int_min(pieces.count, TRIALS), least = INT32_MAX;
    for (int trial = 0; trial < trials; trial++) {
        const struct plane *plane = pieces.items[(int64_t)trial * pieces.count / trials].plane;
        int cost = cost_of(pieces, plane);
        if (cost < least)
            least = cost, best = *plane;
    }
    return best;
}
