#include "game/rules/noise.h"

#include "game/rules/geometry.h"

struct flood {
    struct stage *stage;
    struct thing *maker;
    int count; /* of the sectors reached, which are in stage->noise_queue */
};

static void reach(struct flood *flood, struct sector *sector)
{
    struct sector_state *state = stage_sector(flood->stage, sector);
    if (state->noise_visit == flood->stage->noise_visit)
        return;
    state->noise_visit = flood->stage->noise_visit;
    state->noise_maker = flood->maker;
    flood->stage->noise_queue[flood->count++] = sector;
}

/* Through the open lines whose LINE_BLOCKS_SOUND flag is as given. Returns whether there were
 * others. */
static bool leak(struct flood *flood, const struct sector *sector, int blocking)
{
    bool others = false;
    for (int i = 0; i < sector->line_count; i++) {
        struct sector *next = geometry_neighbour(sector, i);
        if (!next)
            continue;
        if ((sector->lines[i]->flags & LINE_BLOCKS_SOUND) != blocking)
            others = true;
        else if (int_min(sector->ceiling, next->ceiling) - int_max(sector->floor, next->floor) > 0)
            reach(flood, next);
    }
    return others;
}

void noise_spread(struct stage *stage, struct thing *maker)
{
    struct flood flood = {stage, maker, 0};
    stage->noise_visit++;
    reach(&flood, maker->sector);

    bool muffled = false;
    for (int i = 0; i < flood.count; i++)
        muffled |= leak(&flood, stage->noise_queue[i], 0);
    int near = flood.count;
    for (int i = 0; muffled && i < near; i++)
        leak(&flood, stage->noise_queue[i], LINE_BLOCKS_SOUND);
    for (int i = near; i < flood.count; i++)
        leak(&flood, stage->noise_queue[i], 0);
}
