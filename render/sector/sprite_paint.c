/* Puts a clipped sprite on the screen: lit, in a player's colours, or as a spectre's fuzz. */
#include <string.h>

#include "render/sector/frame.h"

enum { SUIT_GREEN = 0x70, SUIT_COLOURS = 16, FUZZ_SHADE = 6 };

/* The rows of column x that show texels of the sprite, and which of its columns that is. */
static inline struct run visible_run(const struct sector_renderer *renderer,
                                     const struct sprite *sprite, int x, unsigned *texel)
{
    struct run window = renderer->clip[x];
    *texel =
        fixed_whole(sprite->first_texel + (x - sprite->columns.left) * sprite->texels_per_column);
    if (window.top >= window.bottom || *texel >= (unsigned)sprite->picture->width)
        return (struct run){0, 0};
    return frame_opaque_run(&renderer->camera, window, sprite->picture->extents[*texel],
                            sprite->top, sprite->step, sprite->scale);
}

static void paint_lit(struct sector_renderer *renderer, const struct sprite *sprite,
                      const uint8_t *shade)
{
    const struct picture *picture = sprite->picture;
    fixed first_row = sprite->top - renderer->camera.horizon * sprite->step;
    painter_begin(&renderer->painter, picture->height, true);
    for (int x = sprite->columns.left; x < sprite->columns.right; x++) {
        unsigned texel;
        struct run run = visible_run(renderer, sprite, x, &texel);
        if (run.top != run.bottom)
            painter_add(&renderer->painter, x, run, picture->texels + texel * picture->height,
                        shade, first_row + run.top * sprite->step, sprite->step);
    }
    painter_flush(&renderer->painter);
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

/* Each pixel becomes a darker copy of the one above or below it. One from above has been darkened
 * already, which makes the streaks. */
static void paint_fuzz(struct sector_renderer *renderer, const struct sprite *sprite)
{
    const struct canvas *canvas = renderer->canvas;
    const struct picture *picture = sprite->picture;
    const uint8_t *shade = renderer->lighting.shades[FUZZ_SHADE];
    uint8_t clear = renderer->palette->clear;
    int rows = renderer->camera.rows, pitch = canvas->pitch;
    fixed first_row = sprite->top - renderer->camera.horizon * sprite->step;

    painter_settle(&renderer->painter, sprite->columns.left, sprite->columns.right, 0, rows);
    for (int x = sprite->columns.left; x < sprite->columns.right; x++) {
        unsigned texel;
        struct run run = visible_run(renderer, sprite, x, &texel);
        uint32_t noise = (x * 0x9e3779b1u + renderer->scene->tic) * 0x85ebca6bu;
        for (int y = int_max(run.top, 1); y < int_min(run.bottom, rows - 1); y++) {
            uint8_t *pixel = canvas->pixels + y * pitch + x;
            int row = fixed_whole(first_row + y * sprite->step);
            if (picture->texels[texel * picture->height + row] != clear)
                *pixel = shade[pixel[noise >> (y & 31) & 1 ? pitch : -pitch]];
        }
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
