/* The picture is drawn in 256 colours as always, so lighting and flashes are dithered like anything
 * else. Four of its pixels make one byte in each plane, and one table gives all four. */
#include "render/screen_planar.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "render/screen_dither.h"

enum {
    SIDE = 2, /* of a square */
    ROW_BYTES = PLANAR_CANVAS_WIDTH * SIDE / 8,
    ROW_WORDS = ROW_BYTES / 4,
    /* Changing planes is slow, but while they are out of step the colours are wrong. */
    BAND_ROWS = 8,
    BAND_WORDS = BAND_ROWS * SIDE * ROW_WORDS,
};

struct planar {
    /* For each row of an index's square, byte N holds its two pixels' bits in plane N. */
    uint32_t pairs[SIDE][256];
    uint32_t band[FRAMEBUFFER_PLANES][BAND_WORDS];
    uint32_t shown[FRAMEBUFFER_PLANES][PLANAR_CANVAS_HEIGHT * SIDE * ROW_WORDS];
};

struct planar *planar_create(void)
{
    return memory_zeroed(sizeof(struct planar));
}

static uint32_t spread_over_planes(unsigned colour)
{
    return (colour & 1) | (colour & 2) << 7 | (colour & 4) << 14 | (colour & 8) << 21;
}

void planar_set_palette(struct planar *planar, const uint8_t colours[256][3])
{
    for (int index = 0; index < 256; index++) {
        uint8_t square[DITHER_PIXELS];
        dither_square(colours[index], square);
        for (int row = 0; row < SIDE; row++)
            planar->pairs[row][index] = spread_over_planes(square[row * SIDE]) << 1 |
                                        spread_over_planes(square[row * SIDE + 1]);
    }
}

static void convert_row(struct planar *planar, int band_row, const uint8_t *from)
{
    const uint32_t *pairs = planar->pairs[band_row % SIDE];
    uint8_t *to = (uint8_t *)planar->band + band_row * ROW_BYTES;
    for (int x = 0; x < ROW_BYTES; x++, from += 4) {
        uint32_t bytes =
            pairs[from[0]] << 6 | pairs[from[1]] << 4 | pairs[from[2]] << 2 | pairs[from[3]];
        to[x] = (uint8_t)bytes;
        to[x + sizeof *planar->band] = (uint8_t)(bytes >> 8);
        to[x + 2 * sizeof *planar->band] = (uint8_t)(bytes >> 16);
        to[x + 3 * sizeof *planar->band] = (uint8_t)(bytes >> 24);
    }
}

static void write_band(struct planar *planar, int first_word, int words, bool all)
{
    for (int plane = 0; plane < FRAMEBUFFER_PLANES; plane++) {
        uint32_t *to = (uint32_t *)platform_select_plane(plane) + first_word;
        uint32_t *shown = planar->shown[plane] + first_word;
        const uint32_t *band = planar->band[plane];
        for (int i = 0; i < words; i++)
            if (all || shown[i] != band[i])
                to[i] = shown[i] = band[i];
    }
}

void planar_show(struct planar *planar, const struct canvas *canvas, int top, int bottom, bool all)
{
    for (; top < bottom; top += BAND_ROWS) {
        int rows = int_min(BAND_ROWS, bottom - top) * SIDE;
        for (int row = 0; row < rows; row++)
            convert_row(planar, row, canvas->pixels + (top + row / SIDE) * canvas->pitch);
        write_band(planar, top * SIDE * ROW_WORDS, rows * ROW_WORDS, all);
    }
}
