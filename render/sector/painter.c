#include "render/sector/painter.h"

#include <string.h>

#include "base/platform.h"

enum { PIECES_AT_ONCE = 64 };

static int whole_tiles(int pixels)
{
    return (pixels + TILE_SIDE - 1) & -TILE_SIDE;
}

static size_t stage_size(const struct painter *painter)
{
    /* A drawer may rewrite, unchanged, the bytes that follow a column. */
    return (size_t)whole_tiles(painter->canvas->width) * painter->empty.x_stride + TILE_SIDE;
}

static size_t stencil_size(const struct painter *painter)
{
    return (size_t)whole_tiles(painter->canvas->height) * TILE_SIDE;
}

bool painter_create(struct painter *painter, const struct canvas *canvas,
                    const struct sector_drawers *drawers)
{
    struct column *columns = platform_allocate(2 * canvas->width * sizeof *columns);
    *painter =
        (struct painter){drawers, canvas, .empty = {columns, canvas->pixels, 1, canvas->pitch}};
    if (drawers->merge) {
        /* An odd number of cache lines, or a tile's columns would compete for a few cache sets. */
        painter->empty.x_stride = whole_tiles(canvas->height) | TILE_SIDE;
        painter->empty.y_stride = 1;
        painter->empty.origin = painter->stage = platform_allocate(stage_size(painter));
    }
    painter->stencil = platform_allocate(stencil_size(painter));
    return columns && painter->empty.origin && painter->stencil;
}

void painter_destroy(struct painter *painter)
{
    platform_free(painter->empty.next);
    platform_free(painter->stage);
    platform_free(painter->stencil);
}

void painter_use_clear(struct painter *painter, uint8_t clear)
{
    painter->clear = clear;
    memset(painter->stencil, clear, stencil_size(painter));
    if (painter->stage)
        memset(painter->stage, clear, stage_size(painter));
}

/* Takes off the top of a column as much as reads one stretch of at most COLUMN_TEXELS texels. */
static struct column take_piece(struct column *column, fixed period, int stride)
{
    fixed position = (fixed)column->position, step = (fixed)column->step;
    if ((uint32_t)position >= (uint32_t)period) {
        position %= period;
        position += position < 0 ? period : 0;
    }
    struct column piece = *column;
    piece.texels += fixed_whole(position);
    piece.position = position & (FIXED_ONE - 1);
    fixed room = int_min(period - position, FIXED(COLUMN_TEXELS) - (fixed)piece.position);
    if ((int64_t)(piece.count - 1) * step >= room)
        piece.count = (room + step - 1) / step;

    column->target += piece.count * stride;
    column->position = position + piece.count * step;
    column->count -= piece.count;
    return piece;
}

static void draw_in_pieces(column_drawer *draw, struct column_batch batch, int height)
{
    struct column pieces[PIECES_AT_ONCE];
    const struct column *next = batch.columns, *end = next + batch.count;
    batch.columns = pieces;
    batch.count = 0;
    while (next < end) {
        for (struct column column = *next++; column.count;) {
            if (batch.count == PIECES_AT_ONCE) {
                draw(&batch);
                batch.count = 0;
            }
            pieces[batch.count++] = take_piece(&column, FIXED(height), batch.stride);
        }
    }
    draw(&batch);
}

void painter_draw(struct painter *painter, struct brush brush, int height, bool see_through)
{
    column_drawer *draw =
        see_through ? painter->drawers->see_through_columns : painter->drawers->columns;
    struct column_batch batch = {painter->empty.next, (int)(brush.next - painter->empty.next),
                                 brush.y_stride,      brush.x_stride,
                                 COLUMN_TEXELS - 1,   painter->clear};
    if (batch.count == 0)
        return;
    if (height > COLUMN_TEXELS || (!see_through && height & (height - 1))) {
        draw_in_pieces(draw, batch, height);
        return;
    }
    if (!see_through)
        batch.wrap = height - 1;
    draw(&batch);
}

/* Merges the tiles from column x that hold some rows, into rows that start at `target`. */
static void merge_band(struct painter *painter, uint8_t *target, int pitch, int x, int top,
                       int bottom)
{
    struct tile tile = {NULL, NULL, pitch, painter->empty.x_stride, painter->clear};
    for (int y = top & -TILE_SIDE; painter->stage && y < bottom; y += TILE_SIDE) {
        tile.canvas = target + y * pitch;
        tile.stage = painter->stage + x * tile.stage_pitch + y;
        painter->drawers->merge(&tile);
    }
}

void painter_settle(struct painter *painter, int left, int right, int top, int bottom)
{
    for (int x = left & -TILE_SIDE; x < right; x += TILE_SIDE)
        merge_band(painter, painter->canvas->pixels + x, painter->canvas->pitch, x, top, bottom);
}

struct brush painter_stencil_brush(const struct painter *painter, int left)
{
    return painter->stage
               ? painter->empty
               : (struct brush){painter->empty.next, painter->stencil - left, 1, TILE_SIDE};
}

uint8_t *painter_stencil(struct painter *painter, int left, int top, int bottom)
{
    merge_band(painter, painter->stencil, TILE_SIDE, left, top, bottom);
    return painter->stencil;
}
