#include "game/rules/overflow.h"

#include "game/rules/locator.h"

/* A crossing took three words: its fraction, whether it was a line, and an address. */
enum {
    OVER_BULLET_SLOPE = OVERFLOW_FIRST_HARMFUL,
    OVER_BLOCKMAP_WIDTH = 147,
    OVER_BLOCKMAP_ORIGIN,
    OVER_BLOCKMAP_HEIGHT,
};

void overflow_reshape_blockmap(struct stage *stage, struct point origin, int width, int height)
{
    struct blockmap *map = &stage->level->blockmap;
    map->origin = origin;
    map->width = int_clamp(width, 0, 1);
    map->height = int_clamp(height, 0, stage->block_count);
    stage->blockmap_is_ruined = true;
    locator_abandon(stage);
}

void overflow_crossing(struct game *game, int place, const struct crossing *crossing)
{
    struct stage *stage = &game->stage;
    const struct blockmap *map = &stage->level->blockmap;
    int is_line = crossing->line != NULL;
    if (!game->setup.for_demo)
        return;
    if (place == OVER_BULLET_SLOPE)
        stage->bullet_slope = is_line;
    else if (place == OVER_BLOCKMAP_WIDTH)
        overflow_reshape_blockmap(stage, map->origin, is_line, map->height);
    else if (place == OVER_BLOCKMAP_ORIGIN)
        overflow_reshape_blockmap(stage, (struct point){crossing->fraction, is_line}, map->width,
                                  map->height);
    else if (place == OVER_BLOCKMAP_HEIGHT)
        overflow_reshape_blockmap(stage, map->origin, map->width, crossing->fraction);
}
