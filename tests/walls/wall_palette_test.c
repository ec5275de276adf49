/* When a level keeps its own colours, and when it takes the standard ones. */
#include "tests/support/unit.h"

#include <string.h>

#include "base/file.h"
#include "world/walls/wall_palette.h"

enum { MOST_PIXELS = 300 };

/* Returns how many of the pixels keep their colour exactly in the palette chosen for them. */
static int count_kept(struct image_pixel *pixels, int count, bool *is_standard)
{
    struct error error;
    struct bytes standard;
    assert_true(file_load(NULL, "builtin:/PALETTE.LMP", SIZE_MAX, &standard, &error));
    struct wall_colours found = {0};
    struct palette palette;
    wall_colours_add(&found, &(struct image){count, 1, pixels});
    wall_palette_choose(&palette, &found, (const uint8_t(*)[3])standard.data);
    *is_standard = memcmp(palette.tints[0], standard.data, standard.size) == 0;

    int kept = 0;
    for (const struct image_pixel *pixel = pixels; pixel < pixels + count; pixel++) {
        int index = palette_nearest(&palette, pixel->red, pixel->green, pixel->blue);
        kept += memcmp(palette.tints[0][index], pixel, 3) == 0;
    }
    return kept;
}

static void fill(struct image_pixel pixels[MOST_PIXELS], int darkest)
{
    struct dice dice = {1};
    for (int i = 0; i < MOST_PIXELS; i++) {
        pixels[i].red = dice_between(&dice, darkest, 255);
        pixels[i].green = dice_between(&dice, darkest, 255);
        pixels[i].blue = dice_between(&dice, darkest, 255);
    }
}

static void few_colours_are_kept_and_too_many_are_not(void **state)
{
    (void)state;
    struct image_pixel pixels[MOST_PIXELS];
    bool is_standard;
    fill(pixels, 0);
    for (int count = 1; count <= 255; count += 127)
        assert_int_equal(count_kept(pixels, count, &is_standard), count);
    count_kept(pixels, 257, &is_standard);
    assert_true(is_standard);
}

static void colours_that_leave_no_room_for_shadow_are_not_kept(void **state)
{
    (void)state;
    struct image_pixel pixels[MOST_PIXELS];
    bool is_standard;
    fill(pixels, 200);
    count_kept(pixels, 256, &is_standard);
    assert_true(is_standard);
}

UNIT_TESTS(cmocka_unit_test(few_colours_are_kept_and_too_many_are_not),
           cmocka_unit_test(colours_that_leave_no_room_for_shadow_are_not_kept))
