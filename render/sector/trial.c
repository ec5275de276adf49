/* A band of a made-up frame, for choosing drawers by the clock. It is drawn on the real canvas,
 * since what a column costs there depends on the pitch, above all under an emulator. */
#include "render/sector/trial.h"

#include "base/memory.h"
#include "render/sector/drawers.h"
#include "world/picture.h"

enum { MOST_ROWS = 12 * TILE_SIDE, TYPICAL_DEPTH = 250 };

struct trial {
    uint8_t stage[(TILE_SIDE + 1) * MOST_ROWS];
    uint8_t texels[FLAT_SIDE * FLAT_SIDE + PICTURE_SLACK], shade_memory[2 * 256];
    struct span spans[MOST_ROWS / 3];
    struct column columns[TILE_SIDE];
    const struct canvas *canvas;
};

/* Two thirds of it are wall and one third floor. */
static void run_trial(void *context, enum cpu_level level)
{
    struct trial *trial = context;
    const struct canvas *canvas = trial->canvas;
    const struct sector_drawers *drawers = sector_drawers_for(level);
    const uint8_t *shade = trial->shade_memory + (-(uintptr_t)trial->shade_memory & 255);
    int rows = int_clamp(canvas->height * 3 / 4, 3, MOST_ROWS), floor_rows = rows / 3;
    fixed step = FIXED(TYPICAL_DEPTH) / int_max(canvas->height, CLASSIC_HEIGHT);
    bool staged = drawers->merge != NULL;

    for (int y = 0; y < floor_rows; y++)
        trial->spans[y] = (struct span){canvas->pixels + (rows - 1 - y) * canvas->pitch, shade,
                                        y * 0x05000300u, (step >> 6) << 16 | step >> 8, TILE_SIDE};
    drawers->spans(trial->spans, floor_rows, trial->texels);

    for (int x = 0; x < TILE_SIDE; x++)
        trial->columns[x] =
            (struct column){staged ? trial->stage + x * MOST_ROWS : canvas->pixels + x,
                            shade,
                            trial->texels,
                            FIXED(x),
                            step,
                            rows - floor_rows,
                            1};
    drawers->columns(&(struct column_batch){trial->columns, TILE_SIDE, staged ? 1 : canvas->pitch,
                                            0, COLUMN_TEXELS - 1, 0});

    for (int y = 0; staged && y < rows; y += TILE_SIDE)
        drawers->merge(&(struct tile){canvas->pixels + y * canvas->pitch, trial->stage + y,
                                      canvas->pitch, MOST_ROWS, 0});
}

enum cpu_level sector_trial_choose(enum cpu_level wanted, const struct canvas *canvas)
{
    if (wanted != CPU_FASTEST)
        return wanted;
    struct trial *trial = cpu_highest() > CPU_I386 ? memory_zeroed(sizeof *trial) : NULL;
    if (!trial)
        return cpu_highest();

    memset(trial->shade_memory, 1, sizeof trial->shade_memory);
    trial->canvas = canvas;
    enum cpu_level level = cpu_choose(wanted, run_trial, trial);
    platform_free(trial);
    return level;
}
