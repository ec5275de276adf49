/* Weighs splits against balance. A split makes the level larger for good; imbalance lengthens the
 * way down the tree. Trying every wall against every other would take quadratic time, so a large
 * region tries an even sample, and drops a candidate as soon as its splits alone cost too much. */
#include "world/walls/divider.h"

#include <limits.h>

enum {
    SAMPLE = 96,
    /* A tree this deep has walls that no line divides evenly; weighing many would be wasted. */
    HOPELESS_DEPTH = 64,
    HOPELESS_SAMPLE = 2,
    /* A split costs as much as an imbalance of SPLIT_COST pieces and a share of the region. */
    SPLIT_COST = 16,
    SPLIT_SHARE = 16,
    USELESS = INT_MAX,
};

struct region {
    struct piece *pieces;
    int count;
    enum piece_grid grid;
};

static void settle_line(const struct region *region, const struct cutter *cutter)
{
    for (int i = 0; i < region->count; i++)
        region->pieces[i].settled |= cutter_place(cutter, &region->pieces[i]) == PIECE_ON_LINE;
}

/* USELESS if nothing is behind the candidate, or if its splits alone reach `limit`. */
static int cost_of(const struct region *region, struct piece *candidate, int limit)
{
    const struct cutter cutter = cutter_along(candidate->line, region->grid);
    int split_cost = SPLIT_COST + region->count / SPLIT_SHARE;
    int sides[2] = {0}, on_line = 0, splits_cost = 0;
    for (const struct piece *piece = region->pieces; piece < region->pieces + region->count;
         piece++) {
        enum piece_place place = cutter_place(&cutter, piece);
        if (place == PIECE_ACROSS) {
            splits_cost += split_cost;
            if (splits_cost >= limit)
                return USELESS;
        } else if (place == PIECE_ON_LINE) {
            sides[cutter_side_faced(&cutter, piece)]++;
            on_line++;
        } else {
            sides[place == PIECE_LEFT]++;
        }
    }
    if (splits_cost || sides[WALL_BACK])
        return splits_cost + int_abs(sides[WALL_FRONT] - sides[WALL_BACK]);
    candidate->settled = true;
    if (on_line > 1)
        settle_line(region, &cutter);
    return USELESS;
}

/* So that no sum of costs overflows. */
#define NO_LIMIT (INT_MAX / 2)

static const struct piece *lowest_in_rank(const struct region *region)
{
    for (;;) {
        struct piece *lowest = NULL;
        for (struct piece *piece = region->pieces; piece < region->pieces + region->count;
             piece++) {
            if (!piece->settled && piece->rank < (lowest ? lowest->rank : PIECE_UNRANKED))
                lowest = piece;
        }
        if (!lowest)
            return NULL;
        cost_of(region, lowest, 1);
        if (!lowest->settled)
            return lowest;
    }
}

/* Goes through the pieces in strides, so that a sample is spread over all of them. */
static const struct piece *cheapest(const struct region *region, int sample)
{
    const struct piece *best = NULL;
    int best_cost = NO_LIMIT, stride = region->count / sample + 1;
    for (int first = 0; first < stride && sample > 0; first++) {
        for (int i = first; i < region->count; i += stride) {
            struct piece *candidate = &region->pieces[i];
            if (candidate->settled)
                continue;
            int cost = cost_of(region, candidate, best_cost);
            if (candidate->settled)
                continue;
            sample--;
            if (cost < best_cost || !best) {
                best = candidate;
                best_cost = int_min(cost, NO_LIMIT);
            }
        }
    }
    return best;
}

const struct piece *divider_choose(struct piece *pieces, int count, enum piece_grid grid, int depth)
{
    const struct region region = {pieces, count, grid};
    const struct piece *ranked = lowest_in_rank(&region);
    return ranked ? ranked : cheapest(&region, depth < HOPELESS_DEPTH ? SAMPLE : HOPELESS_SAMPLE);
}
