#include "world/palette.h"

#include <limits.h>
#include <string.h>

#include "base/numbers.h"

enum { COLOURS = 256, NO_INDEX = -1 };

/* Each run of tints moves further towards its colour, by one part in `parts` a step. */
static const struct {
    int first, count, parts;
    uint8_t colour[3];
} tint_runs[] = {
    {1, 8, 9, {255, 0, 0}},
    {9, 4, 8, {215, 186, 69}},
    {13, 1, 8, {0, 255, 0}},
};

static int square(int value)
{
    return value * value;
}

static uint8_t nearest(const uint8_t colours[COLOURS][3], int red, int green, int blue, int except)
{
    int best = 0, least = INT_MAX;
    for (int i = 0; i < COLOURS && least > 0; i++) {
        int distance = square(colours[i][1] - green);
        if (distance >= least || i == except)
            continue;
        distance += square(colours[i][0] - red) + square(colours[i][2] - blue);
        if (distance < least)
            best = i, least = distance;
    }
    return (uint8_t)best;
}

uint8_t palette_nearest(const struct palette *palette, int red, int green, int blue)
{
    return nearest(palette->tints[0], red, green, blue, palette->clear);
}

static void make_shades(struct palette *palette, const uint8_t colours[COLOURS][3], int index)
{
    const uint8_t *colour = colours[index];
    palette->shades[0][index] = (uint8_t)index;
    for (int shade = 1; shade < SHADE_LEVELS; shade++) {
        int dim[3];
        for (int i = 0; i < 3; i++)
            dim[i] = (colour[i] * (SHADE_LEVELS - shade) + SHADE_LEVELS / 2) / SHADE_LEVELS;
        palette->shades[shade][index] = nearest(colours, dim[0], dim[1], dim[2], NO_INDEX);
    }
    int grey = 255 - (77 * colour[0] + 150 * colour[1] + 29 * colour[2]) / 256; /* Rec. 601 luma */
    palette->shades[SHADE_INVERSE][index] = nearest(colours, grey, grey, grey, NO_INDEX);
}

static void make_tints(struct palette *palette, const uint8_t colour[3], int index)
{
    memcpy(palette->tints[0][index], colour, 3);
    for (int run = 0; run < COUNT_OF(tint_runs); run++) {
        for (int step = 1; step <= tint_runs[run].count; step++) {
            uint8_t *tinted = palette->tints[tint_runs[run].first + step - 1][index];
            for (int i = 0; i < 3; i++)
                tinted[i] = colour[i] +
                            (tint_runs[run].colour[i] - colour[i]) * step / tint_runs[run].parts;
        }
    }
}

void palette_from_colours(struct palette *palette, const uint8_t colours[256][3])
{
    for (int index = 0; index < COLOURS; index++) {
        make_shades(palette, colours, index);
        make_tints(palette, colours[index], index);
    }
    palette_reserve_clear(palette);
}

/* How many entries of the shades would change if `twin` stood in for `clear`. */
static int disturbance(const struct palette *palette, int clear, int twin)
{
    int changes = 0;
    for (int shade = 0; shade < SHADE_COUNT; shade++) {
        const uint8_t *row = palette->shades[shade];
        changes += row[clear] != row[twin];
        for (int i = 0; i < COLOURS; i++)
            changes += row[i] == clear;
    }
    return changes;
}

static void choose_clear(struct palette *palette)
{
    const struct palette *given = palette;
    int least_distance = INT_MAX, least_changes = INT_MAX;
    for (int clear = COLOURS - 1; clear >= 0; clear--) {
        const uint8_t *colour = given->tints[0][clear];
        int twin = nearest(given->tints[0], colour[0], colour[1], colour[2], clear);
        int distance = 0;
        for (int i = 0; i < 3; i++)
            distance += square(colour[i] - given->tints[0][twin][i]);
        if (distance > least_distance)
            continue;
        int changes = disturbance(given, clear, twin);
        if (distance < least_distance || changes < least_changes) {
            least_distance = distance, least_changes = changes;
            palette->clear = (uint8_t)clear, palette->clear_twin = (uint8_t)twin;
        }
    }
}

void palette_reserve_clear(struct palette *palette)
{
    choose_clear(palette);
    for (int shade = 0; shade < SHADE_COUNT; shade++) {
        uint8_t *row = palette->shades[shade];
        for (int i = 0; i < COLOURS; i++)
            row[i] = row[i] == palette->clear ? palette->clear_twin : row[i];
        row[palette->clear] = palette->clear;
    }
}
