#include "game/rules/locator.h"

enum { CELL_BITS = BLOCK_BITS - 1, CELL_UNKNOWN = 0 };

struct locator {
    struct point origin;
    unsigned width, height;
    level_child *cells; /* filled in when first asked; node 0 is merely never remembered */
};

bool locator_create(struct stage *stage)
{
    const struct blockmap *map = &stage->level->blockmap;
    struct locator *locator = stage->locator = ARENA_NEW(&stage->arena, struct locator, 1);
    if (!locator)
        return false;
    locator->origin = map->origin;
    locator->width = map->width << (BLOCK_BITS - CELL_BITS);
    locator->height = map->height << (BLOCK_BITS - CELL_BITS);
    locator->cells = ARENA_NEW(&stage->arena, level_child, locator->width * locator->height);
    return locator->cells != NULL;
}

/* The cell is taken a unit wider all round, which is more than any rounding can reach. */
static level_child deepest_holder(const struct level *level, struct point corner)
{
    fixed left = corner.x - FIXED_ONE, right = corner.x + (1 << CELL_BITS) + FIXED_ONE;
    fixed bottom = corner.y - FIXED_ONE, top = corner.y + (1 << CELL_BITS) + FIXED_ONE;
    level_child child = level->root;
    while (child >= 0) {
        const struct node *node = &level->nodes[child];
        int side = level_node_side(node, left, bottom);
        if (side != level_node_side(node, right, top) || side != level_node_side(node, left, top) ||
            side != level_node_side(node, right, bottom))
            break;
        child = node->children[side];
    }
    return child;
}

struct sector *locator_sector(const struct stage *stage, struct point point)
{
    const struct level *level = stage->level;
    const struct locator *locator = stage->locator;
    unsigned x = (unsigned)(point.x - locator->origin.x) >> CELL_BITS;
    unsigned y = (unsigned)(point.y - locator->origin.y) >> CELL_BITS;
    level_child child = level->root;
    if (x < locator->width && y < locator->height) {
        level_child *cell = &locator->cells[y * locator->width + x];
        if (*cell == CELL_UNKNOWN)
            *cell = deepest_holder(level, (struct point){locator->origin.x + (x << CELL_BITS),
                                                         locator->origin.y + (y << CELL_BITS)});
        child = *cell;
    }
    while (child >= 0) {
        const struct node *node = &level->nodes[child];
        child = node->children[level_node_side(node, point.x, point.y)];
    }
    return level->leaves[~child].sector;
}
