/* A colour is seldom seen at full brightness, so a palette is judged by how well it matches the
 * level's colours as distance dims them. */
#include "world/walls/wall_palette.h"

#include <limits.h>
#include <string.h>

#include "base/numbers.h"

/* Each colour is judged at 5/5, 4/5 and so on of its brightness. */
enum { BRIGHTNESSES = 5 };

/* A colour that the palette should come close to, and how far off it is so far. */
struct target {
    uint8_t colour[3];
    int distance;
};

struct targets {
    struct target items[WALL_COLOURS * (BRIGHTNESSES + 1)];
    int count;
    int dimmed_count; /* the level's own come first; the standard ones serve text and the sky */
};

void wall_colours_add(struct wall_colours *found, const struct image *image)
{
    uint8_t guesses[256] = {0}; /* where a colour was last found, by a hash of it */
    for (int i = 0; i < image->width * image->height && !found->too_many; i++) {
        struct image_pixel pixel = image->pixels[i];
        const uint8_t colour[3] = {pixel.red, pixel.green, pixel.blue};
        uint8_t *guess = &guesses[(uint8_t)(pixel.red * 7 + pixel.green * 31 + pixel.blue)];
        if (found->count && memcmp(found->colours[*guess], colour, sizeof colour) == 0)
            continue;
        int index = 0;
        while (index < found->count && memcmp(found->colours[index], colour, sizeof colour) != 0)
            index++;
        if (index == WALL_COLOURS)
            found->too_many = true;
        else if (index == found->count)
            memcpy(found->colours[found->count++], colour, sizeof colour);
        *guess = (uint8_t)index;
    }
}

static void add_target(struct targets *targets, const uint8_t colour[3], int brightness)
{
    struct target *target = &targets->items[targets->count++];
    for (int i = 0; i < 3; i++)
        target->colour[i] = colour[i] * brightness / BRIGHTNESSES;
}

static void approach(struct targets *targets, const uint8_t colour[3])
{
    for (struct target *target = targets->items; target < targets->items + targets->count;
         target++) {
        int distance = 0;
        for (int i = 0; i < 3; i++)
            distance += (target->colour[i] - colour[i]) * (target->colour[i] - colour[i]);
        target->distance = int_min(target->distance, distance);
    }
}

static void start_from(struct targets *targets, const uint8_t (*colours)[3], int count)
{
    for (int i = 0; i < targets->count; i++)
        targets->items[i].distance = INT_MAX;
    for (int i = 0; i < count; i++)
        approach(targets, colours[i]);
}

static int lighting_error(const struct targets *targets)
{
    int sum = 0;
    for (int i = 0; i < targets->dimmed_count; i++)
        sum += targets->items[i].distance;
    return sum;
}

static const struct target *worst_served(const struct targets *targets)
{
    enum { OWN_WEIGHT = 16 };
    int worst = 0, worst_need = 0;
    for (int i = 0; i < targets->count; i++) {
        int need = targets->items[i].distance * (i < targets->dimmed_count ? OWN_WEIGHT : 1);
        if (need > worst_need)
            worst = i, worst_need = need;
    }
    return &targets->items[worst];
}

/* Returns whether the result lights the level's colours at least as well as `standard`. */
static bool fill_with_shades(struct wall_colours *own, const uint8_t standard[WALL_COLOURS][3])
{
    struct targets targets = {0};
    for (int i = 0; i < own->count; i++) {
        for (int brightness = BRIGHTNESSES; brightness > 0; brightness--)
            add_target(&targets, own->colours[i], brightness);
    }
    targets.dimmed_count = targets.count;
    for (int i = 0; i < WALL_COLOURS; i++)
        add_target(&targets, standard[i], BRIGHTNESSES);

    start_from(&targets, standard, WALL_COLOURS);
    int standard_error = lighting_error(&targets);

    start_from(&targets, (const uint8_t(*)[3])own->colours, own->count);
    for (; own->count < WALL_COLOURS - 1; own->count++) {
        memcpy(own->colours[own->count], worst_served(&targets)->colour, 3);
        approach(&targets, own->colours[own->count]);
    }
    /* A twin, so that no colour is lost to the index that means "nothing here". */
    if (own->count < WALL_COLOURS)
        memcpy(own->colours[own->count++], own->colours[0], 3);
    return lighting_error(&targets) <= standard_error;
}

void wall_palette_choose(struct palette *palette, const struct wall_colours *found,
                         const uint8_t standard[WALL_COLOURS][3])
{
    struct wall_colours own = *found;
    bool keep = own.count && !own.too_many && fill_with_shades(&own, standard);
    palette_from_colours(palette, keep ? (const uint8_t(*)[3])own.colours : standard);
}
