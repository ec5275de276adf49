/* Puts a clipped sprite on the screen: lit, in a player's colours, or as a spectre's fuzz. */
#include <string.h>

#include "render/sector/frame.h"

enum { SUIT_GREEN = 0x70, SUIT_COLOURS = 16, FUZZ_SHADE = 6 };

static inline int texel_column(const struct sprite *sprite, int x)
{
    return fixed_whole(sprite->texel_at_zero + x * sprite->texels_per_column);
}

/* Leaves out the holes at the ends of each column, or nearly: the drawers skip any that remain. */
static void paint_lit(struct sector_renderer *renderer, const struct sprite *sprite,
                      const uint8_t *shade)
{
    const struct picture picture = *sprite->picture;
    const struct run *clip = renderer->clip;
    fixed step = sprite->step, texel_at_top = sprite->top - renderer->camera.horizon * step;

    /* Rows to a texel, and the row of texel 0, with few enough bits to multiply in 32. */
    enum { ROW_BITS = 8, DROPPED = FIXED_BITS - ROW_BITS };
    int32_t scale = sprite->scale >> DROPPED;
    int32_t first_row = (renderer->camera.horizon << ROW_BITS) -
                        (int32_t)((int64_t)sprite->top * sprite->scale >> (FIXED_BITS + DROPPED));
    int32_t early = first_row - (1 << ROW_BITS),
            late = first_row + (3 << ROW_BITS) + picture.height;

    struct brush brush = painter_brush(&renderer->painter);
    for (int x = sprite->columns.left; x < sprite->columns.right; x++) {
        if (clip[x].top >= clip[x].bottom)
            continue;
        int texel = texel_column(sprite, x);
        struct picture_extent extent = picture.extents[texel];
        int top = int_max(clip[x].top, (early + extent.start * scale) >> ROW_BITS);
        int bottom = int_min(clip[x].bottom, (late + extent.end * scale) >> ROW_BITS);
        if (top < bottom)
            brush_add(&brush, x, top, bottom, picture.texels + texel * picture.height, shade,
                      texel_at_top + top * step, step);
    }
    painter_draw(&renderer->painter, brush, picture.height, true);
}

static void paint_recoloured(struct sector_renderer *renderer, const struct sprite *sprite)
{
    static const uint8_t suits[] = {SUIT_GREEN, 0x60, 0x40, 0x20};
    _Alignas(256) uint8_t shade[256];
    memcpy(shade, sprite->shade, sizeof shade);
    memcpy(shade + SUIT_GREEN, sprite->shade + suits[sprite->colour % COUNT_OF(suits)],
           SUIT_COLOURS);
    paint_lit(renderer, sprite, shade);
}

/* Each pixel becomes a darker copy of one above or below it. One from above has been darkened
 * already, which makes the streaks. All these columns show the same texels in the same rows. */
static void fuzz_columns(struct sector_renderer *renderer, const struct sprite *sprite,
                         struct columns columns, int grain)
{
    const struct picture *picture = sprite->picture;
    const uint8_t *texels = picture->texels + texel_column(sprite, columns.left) * picture->height;
    const uint8_t *shade = renderer->lighting.shades[FUZZ_SHADE];
    uint8_t clear = renderer->palette->clear;
    struct run clip = renderer->clip[columns.left];
    int top = int_max(clip.top, grain),
        bottom = int_min(clip.bottom, renderer->camera.rows - grain);
    int pitch = renderer->canvas->pitch, width = columns.right - columns.left;
    int reach = grain * pitch, grain_step = FIXED_ONE / grain;

    uint32_t noise = (columns.left / grain * 0x9e3779b1u + renderer->scene->tic) * 0x85ebca6bu;
    uint8_t *row = renderer->canvas->pixels + top * pitch + columns.left;
    fixed step = sprite->step, position = sprite->top + (top - renderer->camera.horizon) * step;
    for (int y = top; y < bottom; y++, row += pitch, position += step) {
        if (texels[fixed_whole(position)] == clear)
            continue;
        int downwards = noise >> (fixed_whole(y * grain_step) & 31) & 1;
        const uint8_t *source = row - reach + (2 * reach & -downwards);
        int x = 0;
        do
            row[x] = shade[source[x]];
        while (++x < width);
    }
}

/* The grain is one pixel of the classic screen, so that a spectre looks the same at any size. */
static void paint_fuzz(struct sector_renderer *renderer, const struct sprite *sprite)
{
    const struct run *clip = renderer->clip;
    int grain = int_max(renderer->canvas->height / CLASSIC_HEIGHT, 1);
    struct run rows = {renderer->camera.rows, 0};
    for (int x = sprite->columns.left; x < sprite->columns.right; x++) {
        if (clip[x].top < clip[x].bottom)
            rows =
                (struct run){int_min(rows.top, clip[x].top), int_max(rows.bottom, clip[x].bottom)};
    }
    if (rows.top >= rows.bottom)
        return;
    painter_settle(&renderer->painter, sprite->columns.left, sprite->columns.right,
                   int_max(rows.top - grain, 0),
                   int_min(rows.bottom + grain, renderer->camera.rows));

    for (int left = sprite->columns.left, right; left < sprite->columns.right; left = right) {
        int limit = int_min(left - left % grain + grain, sprite->columns.right);
        for (right = left + 1; right < limit; right++) {
            if (texel_column(sprite, right) != texel_column(sprite, left) ||
                !same_run(clip[right], clip[left]))
                break;
        }
        if (clip[left].top < clip[left].bottom)
            fuzz_columns(renderer, sprite, (struct columns){left, right}, grain);
    }
}

void sprite_paint(struct sector_renderer *renderer, const struct sprite *sprite)
{
    if (!sprite->shade)
        paint_fuzz(renderer, sprite);
    else if (sprite->colour)
        paint_recoloured(renderer, sprite);
    else
        paint_lit(renderer, sprite, sprite->shade);
}
