/* A piece of work with a frame's mix of spans and columns, for choosing drawers by the clock. */
#include "render/sector/trial.h"

#include "base/platform.h"
#include "render/sector/drawers.h"
#include "world/picture.h"

struct trial {
    uint8_t canvas[TILE_SIDE * TILE_SIDE], stage[TILE_SIDE * (TILE_SIDE + 1)];
    uint8_t texels[FLAT_SIDE * FLAT_SIDE + PICTURE_SLACK], shade_memory[2 * 256];
    struct span spans[TILE_SIDE / 2];
    struct column columns[TILE_SIDE];
    struct run windows[TILE_SIDE + RUN_SLACK], swept[TILE_SIDE + RUN_SLACK];
    int length; /* of a typical column or span */
    fixed step; /* and its texels to a pixel */
};

static void run_trial(void *context, enum cpu_level level)
{
    struct trial *trial = context;
    const struct sector_drawers *drawers = sector_drawers_for(level);
    const uint8_t *shade = trial->shade_memory + (-(uintptr_t)trial->shade_memory & 255);
    uint32_t span_step = (trial->step >> 6) << 16 | trial->step >> 8;
    bool staged = drawers->merge != NULL;

    for (int i = 0; i < TILE_SIDE; i++) {
        uint8_t *target = staged ? trial->stage + i * TILE_SIDE : trial->canvas + i;
        trial->columns[i] =
            (struct column){target, shade, trial->texels, FIXED(i), trial->step, trial->length, 1};
        trial->spans[i / 2] = (struct span){trial->canvas + i * TILE_SIDE, shade, i * 0x05000300u,
                                            span_step, trial->length};
    }
    struct column_batch batch = {trial->columns,    TILE_SIDE, staged ? 1 : TILE_SIDE, 0,
                                 COLUMN_TEXELS - 1, 0};
    for (int repeat = 0; repeat < 4; repeat++) {
        drawers->sweep_down(trial->swept, trial->windows, TILE_SIDE, 0, FIXED_ONE);
        drawers->spans(trial->spans, COUNT_OF(trial->spans), trial->texels);
        for (int i = 0; i < TILE_SIDE; i++)
            trial->columns[i].copies = 1;
        drawers->columns(&batch);
        if (staged && (repeat % 2 || trial->length == TILE_SIDE))
            drawers->merge(&(struct tile){trial->canvas, trial->stage, TILE_SIDE, TILE_SIDE, 0});
    }
}

enum cpu_level sector_trial_choose(enum cpu_level wanted, int height)
{
    struct trial *trial = wanted == CPU_FASTEST ? platform_allocate(sizeof *trial) : NULL;
    if (!trial)
        return wanted == CPU_FASTEST ? cpu_highest() : wanted;

    uint8_t *bytes = (uint8_t *)trial;
    for (size_t i = 0; i < sizeof *trial; i++)
        bytes[i] = i < offsetof(struct trial, spans) ? i * 7 | 1 : 0;
    trial->length = int_clamp(height / 7, 1, TILE_SIDE);
    trial->step = FIXED(250) / int_max(height, 100);
    enum cpu_level level = cpu_choose(wanted, run_trial, trial);
    platform_free(trial);
    return level;
}
