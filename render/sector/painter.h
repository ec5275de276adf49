/* Gathers columns into batches for the drawers, and hides whether they go by way of a stage. */
#pragma once

#include "render/canvas.h"
#include "render/sector/drawers.h"
#include "world/picture.h"

enum { PAINTER_BATCH = 128 };

struct painter {
    const struct sector_drawers *drawers;
    const struct canvas *canvas;
    uint8_t *stage; /* all clear between frames; NULL if the drawers need none */
    int stage_pitch;

    uint8_t *origin; /* pixel x, y of a column is at origin + x * x_stride + y * batch.stride */
    int x_stride;

    column_drawer *draw;
    int height; /* of the picture being painted */
    bool wraps; /* the drawers can repeat it by themselves */
    struct column_batch batch;
    struct column *next;
    struct column columns[PAINTER_BATCH];
};

/* False if memory runs out. */
bool painter_create(struct painter *painter, const struct canvas *canvas,
                    const struct sector_drawers *drawers);
void painter_destroy(struct painter *painter);

void painter_use_clear(struct painter *painter, uint8_t clear);

/* Columns of a picture `height` texels tall follow, up to a painter_flush. */
void painter_begin(struct painter *painter, int height, bool see_through);
void painter_flush(struct painter *painter);

/* Brings a rectangle of the canvas up to date with all that has been flushed. */
void painter_settle(struct painter *painter, int left, int right, int top, int bottom);

/* For painter_add: cuts a column into pieces that each read few enough texels in a row. */
void painter_add_pieces(struct painter *painter, struct column column);

/* Paints a run, which must not be empty, with texels that repeat. `position` is the texel at the
 * top of the run. */
static inline void painter_add(struct painter *painter, int x, struct run run,
                               const uint8_t *texels, const uint8_t *shade, fixed position,
                               fixed step)
{
    struct column *column = painter->next;
    *column = (struct column){
        .target = painter->origin + x * painter->x_stride + run.top * painter->batch.stride,
        .shade = shade,
        .texels = texels,
        .position = position,
        .step = step & (FIXED(COLUMN_TEXELS) - 1),
        .count = run.bottom - run.top,
    };
    if (!painter->wraps)
        painter_add_pieces(painter, *column);
    else if (++painter->next == painter->columns + PAINTER_BATCH)
        painter_flush(painter);
}
