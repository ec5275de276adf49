#include "game/rules/constructions.h"

#include "game/rules/geometry.h"

/* Demo quirk: a candidate that is already moving is passed over, but still adds to the height. */
static struct sector *next_step(const struct stage *stage, const struct sector *step, fixed *height,
                                fixed rise)
{
    for (int i = 0; i < step->line_count; i++) {
        struct sector *next = step->lines[i]->front == step ? geometry_neighbour(step, i) : NULL;
        if (!next || next->floor_picture != step->floor_picture)
            continue;
        *height += rise;
        if (!stage_sector(stage, next)->mover)
            return next;
    }
    return NULL;
}

bool construction_raise_stairs(struct game *game, enum movement_kind step, int tag)
{
    fixed rise = FIXED(movements[step].high.offset);
    bool started = false;
    /* Demo quirk: the search for the next flight goes on from the top of the last one. */
    for (struct sector *top = NULL; (top = mover_next_idle_sector(&game->stage, tag, top));) {
        fixed height = top->floor + rise;
        for (struct sector *next = top; next; next = next_step(&game->stage, top, &height, rise)) {
            struct mover *mover = mover_start(game, step, next, NULL);
            if (!mover)
                return false;
            mover->high = height;
            top = next;
        }
        started = true;
    }
    return started;
}

static void level_ring(struct game *game, struct sector *hole, struct sector *ring)
{
    int i = 0;
    while (i < ring->line_count && ring->lines[i]->back == hole)
        i++;
    if (i == ring->line_count)
        return;
    /* Demo quirk: behind a wall with one side DOOM read low memory, which gave a height of 0. */
    const struct sector *outside = ring->lines[i]->back;
    struct mover *rising = mover_start(game, DONUT_RING, ring, NULL);
    struct mover *sinking = mover_start(game, DONUT_HOLE, hole, NULL);
    if (!rising || !sinking)
        return;
    rising->high = sinking->low = outside ? outside->floor : 0;
    rising->new_picture = (outside ? outside : ring)->floor_picture;
    rising->new_special = 0;
}

bool construction_level_donut(struct game *game, int tag)
{
    bool found = false;
    for (struct sector *hole = NULL; (hole = mover_next_idle_sector(&game->stage, tag, hole));) {
        struct sector *ring = hole->line_count ? geometry_neighbour(hole, 0) : NULL;
        if (ring)
            level_ring(game, hole, ring);
        found = true;
    }
    return found;
}
