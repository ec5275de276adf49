#include "render/sector/painter.h"

#include <string.h>

#include "base/platform.h"

static int whole_tiles(int pixels)
{
    return (pixels + TILE_SIDE - 1) & -TILE_SIDE;
}

static size_t stage_size(const struct painter *painter)
{
    /* A drawer may rewrite, unchanged, the bytes that follow a column. */
    return (size_t)whole_tiles(painter->canvas->width) * painter->stage_pitch + TILE_SIDE;
}

bool painter_create(struct painter *painter, const struct canvas *canvas,
                    const struct sector_drawers *drawers)
{
    *painter = (struct painter){
        .drawers = drawers,
        .canvas = canvas,
        .origin = canvas->pixels,
        .x_stride = 1,
        .batch = {.columns = painter->columns, .stride = canvas->pitch},
        .next = painter->columns,
    };
    if (!drawers->merge)
        return true;

    /* An odd number of cache lines, or a tile's columns would all compete for a few cache sets. */
    painter->stage_pitch = whole_tiles(canvas->height) | TILE_SIDE;
    painter->origin = painter->stage = platform_allocate(stage_size(painter));
    painter->x_stride = painter->stage_pitch;
    painter->batch.stride = 1;
    return painter->stage != NULL;
}

void painter_destroy(struct painter *painter)
{
    platform_free(painter->stage);
    painter->stage = NULL;
}

void painter_use_clear(struct painter *painter, uint8_t clear)
{
    painter->batch.clear = clear;
    if (painter->stage)
        memset(painter->stage, clear, stage_size(painter));
}

void painter_begin(struct painter *painter, int height, bool see_through)
{
    /* What is see-through never repeats, so a short picture of any height is read as it is. */
    bool repeats_itself = !see_through && (height & (height - 1)) == 0;
    painter->draw = see_through ? painter->drawers->see_through_columns : painter->drawers->columns;
    painter->height = height;
    painter->wraps = height <= COLUMN_TEXELS && (see_through || repeats_itself);
    painter->batch.wrap = (painter->wraps && repeats_itself ? height : COLUMN_TEXELS) - 1;
}

void painter_flush(struct painter *painter)
{
    painter->batch.count = (int)(painter->next - painter->columns);
    painter->next = painter->columns;
    if (painter->batch.count)
        painter->draw(&painter->batch);
}

void painter_add_pieces(struct painter *painter, struct column column)
{
    fixed period = FIXED(painter->height), position = (fixed)column.position;
    fixed step = (fixed)column.step;
    while (column.count) {
        if ((uint32_t)position >= (uint32_t)period) {
            position %= period;
            position += position < 0 ? period : 0;
        }
        fixed fraction = position & (FIXED_ONE - 1);
        fixed room = int_min(period - position, FIXED(COLUMN_TEXELS) - fraction);
        int count = column.count;
        if ((int64_t)(count - 1) * step >= room)
            count = (room + step - 1) / step;

        *painter->next = column;
        painter->next->texels += fixed_whole(position);
        painter->next->position = fraction;
        painter->next->count = count;
        if (++painter->next == painter->columns + PAINTER_BATCH)
            painter_flush(painter);
        column.target += count * painter->batch.stride;
        column.count -= count;
        position += count * step;
    }
}

void painter_settle(struct painter *painter, int left, int right, int top, int bottom)
{
    if (!painter->stage)
        return;
    const struct canvas *canvas = painter->canvas;
    struct tile tile = {NULL, NULL, canvas->pitch, painter->stage_pitch, painter->batch.clear};
    for (int x = left & -TILE_SIDE; x < right; x += TILE_SIDE) {
        for (int y = top & -TILE_SIDE; y < bottom; y += TILE_SIDE) {
            tile.canvas = canvas->pixels + y * canvas->pitch + x;
            tile.stage = painter->stage + x * painter->stage_pitch + y;
            painter->drawers->merge(&tile);
        }
    }
}
