#include "game/rules/locator.h"

#include <string.h>

#include "base/platform.h"
#include "game/rules/blocks.h"
#include "game/rules/geometry.h"

enum {
    FINEST_CELL_BITS = FIXED_BITS + 5,
    CELL_LIMIT = 1 << 18,
    CELL_UNKNOWN = 0,
    BOTH_SIDES = 2,
    FORK_LIMIT = 32,
    NEAR_LINE_LIMIT = 64,
    MEMORY_SHARES = 32, /* a small machine gets a coarser grid, and fewer lists */
    LINES_A_CELL = 2,
};

/* A cell lists its lines for things of up to each of these radii. */
static const fixed reaches[] = {FIXED(20), FIXED(32), FIXED(64)};

struct cell {
    level_child child; /* a leaf of its only sector, else one more than the node that holds it */
    const struct near_line *lines[COUNT_OF(reaches)];
};

struct locator {
    struct point origin;
    unsigned width, height, cell_bits;
    struct cell *cells;
    int lines_allowed; /* how many more may be listed */
};

bool locator_create(struct stage *stage)
{
    const struct blockmap *map = &stage->level->blockmap;
    struct locator *locator = stage->locator = ARENA_NEW(&stage->arena, struct locator, 1);
    if (!locator)
        return false;
    size_t share = platform_memory_left() / MEMORY_SHARES;
    int cell_limit =
        share < CELL_LIMIT * sizeof(struct cell) ? share / sizeof(struct cell) : CELL_LIMIT;
    int finer = BLOCK_BITS - FINEST_CELL_BITS;
    while (finer > 0 && map->width * map->height > cell_limit >> 2 * finer)
        finer--;
    *locator = (struct locator){
        map->origin, map->width << finer,      map->height << finer, BLOCK_BITS - finer,
        NULL,        cell_limit * LINES_A_CELL};
    locator->cells = ARENA_NEW(&stage->arena, struct cell, locator->width * locator->height);
    return locator->cells != NULL;
}

void locator_abandon(struct stage *stage)
{
    stage->locator->width = 0;
}

static inline struct cell *cell_at(const struct locator *locator, struct point point)
{
    unsigned x = (unsigned)(point.x - locator->origin.x) >> locator->cell_bits;
    unsigned y = (unsigned)(point.y - locator->origin.y) >> locator->cell_bits;
    return x < locator->width && y < locator->height ? &locator->cells[y * locator->width + x]
                                                     : NULL;
}

/* A unit wider still than the margin, which is more than any rounding can reach. */
static struct box cell_box(const struct locator *locator, struct point point, fixed margin)
{
    fixed size = 1 << locator->cell_bits;
    struct point centre = {point.x - ((point.x - locator->origin.x) & (size - 1)) + size / 2,
                           point.y - ((point.y - locator->origin.y) & (size - 1)) + size / 2};
    return geometry_square(centre, size / 2 + margin + FIXED_ONE);
}

static int box_side(const struct node *node, const struct box *box)
{
    bool rising = (node->dx ^ node->dy) >= 0;
    int side = level_node_side(node, rising ? box->left : box->right, box->top);
    return side == level_node_side(node, rising ? box->right : box->left, box->bottom) ? side
                                                                                       : BOTH_SIDES;
}

/* The child itself if it is a leaf, else the first node under it that divides the box. */
static level_child descend(const struct level *level, level_child child, const struct box *box)
{
    for (int side; child >= 0 && (side = box_side(&level->nodes[child], box)) != BOTH_SIDES;)
        child = level->nodes[child].children[side];
    return child;
}

__attribute__((noinline)) static level_child survey_cell(const struct level *level,
                                                         const struct box *box)
{
    level_child holder = descend(level, level->root, box), forks[FORK_LIMIT] = {holder}, found = 0;
    for (int count = 1; count > 0;) {
        level_child child = descend(level, forks[--count], box);
        if (child < 0 && (!found || level->leaves[~found].sector == level->leaves[~child].sector)) {
            found = child;
        } else if (child >= 0 && count + 2 <= FORK_LIMIT) {
            forks[count++] = level->nodes[child].children[0];
            forks[count++] = level->nodes[child].children[1];
        } else {
            return holder + 1;
        }
    }
    return found;
}

struct sector *locator_sector(const struct stage *stage, struct point point)
{
    const struct level *level = stage->level;
    struct cell *cell = cell_at(stage->locator, point);
    if (cell && cell->child == CELL_UNKNOWN) {
        struct box box = cell_box(stage->locator, point, 0);
        cell->child = survey_cell(level, &box);
    }
    level_child child = cell ? cell->child - (cell->child > 0) : level->root;
    while (child >= 0) {
        const struct node *node = &level->nodes[child];
        child = node->children[level_node_side(node, point.x, point.y)];
    }
    return level->leaves[~child].sector;
}

static struct box window_of(const struct blockmap *map, int x, int y, const struct box *bounds)
{
    fixed left = map->origin.x + (x << BLOCK_BITS), bottom = map->origin.y + (y << BLOCK_BITS);
    return (struct box){
        int_max(bounds->left, left - 1), int_min(bounds->right, left + (1 << BLOCK_BITS)),
        int_max(bounds->bottom, bottom - 1), int_min(bounds->top, bottom + (1 << BLOCK_BITS))};
}

/* Returns how many there are, and lists as many as fit. */
static int list_lines(const struct level *level, const struct box *box,
                      struct near_line list[NEAR_LINE_LIMIT])
{
    const struct blockmap *map = &level->blockmap;
    struct block_range range = blocks_under(map, box, 0);
    int count = 0;
    for (int x = range.left; x <= range.right; x++)
        for (int y = range.bottom; y <= range.top; y++)
            for (const int32_t *n = blocks_lines(map, x, y); *n >= 0; n++)
                if (geometry_line_cuts_box(&level->lines[*n], box) && count++ < NEAR_LINE_LIMIT)
                    list[count - 1] =
                        (struct near_line){window_of(map, x, y, &level->lines[*n].bounds), *n};
    return count;
}

static const struct near_line no_lines = {.line = -1}, unlisted = {.line = -1};

__attribute__((noinline)) static const struct near_line *
survey_lines(struct stage *stage, struct point point, fixed reach)
{
    struct near_line found[NEAR_LINE_LIMIT];
    struct box box = cell_box(stage->locator, point, reach);
    int count = list_lines(stage->level, &box, found);
    if (!count)
        return &no_lines;
    bool fits = count <= NEAR_LINE_LIMIT && count < stage->locator->lines_allowed;
    struct near_line *list = fits ? ARENA_NEW(&stage->arena, struct near_line, count + 1) : NULL;
    if (!list)
        return &unlisted;
    stage->locator->lines_allowed -= count + 1;
    memcpy(list, found, count * sizeof *list);
    list[count] = no_lines;
    return list;
}

const struct near_line *locator_near_lines(struct stage *stage, struct point point, fixed radius)
{
    struct cell *cell = cell_at(stage->locator, point);
    if (!cell || radius > reaches[2])
        return NULL;
    int size = (radius > reaches[0]) + (radius > reaches[1]);
    if (!cell->lines[size])
        cell->lines[size] = survey_lines(stage, point, reaches[size]);
    return cell->lines[size] == &unlisted ? NULL : cell->lines[size];
}
