/* Choosing a mode and a size, stepping down under load, and the way to sixteen colours. */
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "game/display.h"
#include "render/screen_dither.h"
#include "tools/host/devices.h"

static void the_smallest_mode_that_holds_the_size(void **state)
{
    (void)state;
    static const struct video_mode modes[] = {{320, 200, 8},  {640, 480, 4}, {1024, 768, 32},
                                              {800, 600, 32}, {800, 600, 8}, {1024, 768, 16}};
    static const struct {
        struct display_settings settings;
        int index;
    } cases[] = {
        {{.width = 0}, 0},
        {{.width = 1024, .height = 768, .depth = 4}, 1},
        {{.width = 640, .height = 480}, 4},
        {{.width = 640, .height = 480, .depth = 24}, 4},
        {{.depth = 32}, 3},
        {{.height = 600, .depth = 16}, 5},
    };
    struct video_mode mode;
    struct error error;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_true(display_choose_mode(&cases[i].settings, modes, COUNT_OF(modes), &mode, &error));
        assert_true(video_mode_equal(mode, modes[cases[i].index]));
    }
    assert_false(display_choose_mode(&(struct display_settings){.width = 1025}, modes,
                                     COUNT_OF(modes), &mode, &error));
    assert_string_equal(error.message, "no video mode holds 1025x200: the largest is 1024x768");
    assert_false(display_choose_mode(&cases[1].settings, modes + 2, 1, &mode, &error));
}

static void expect_size(struct display_settings settings, int divisor, int width, int height)
{
    struct framebuffer panel = {.width = 1280, .height = 800, .depth = 32};
    struct screen_size size = display_choose_size(&settings, &panel, divisor);
    assert_int_equal(size.width, width);
    assert_int_equal(size.height, height);
}

static void the_canvas_keeps_its_shape(void **state)
{
    (void)state;
    expect_size((struct display_settings){.widescreen = true}, 1, 1280, 800);
    expect_size((struct display_settings){.widescreen = true}, 2, 638, 400);
    expect_size((struct display_settings){.widescreen = false}, 1, 1067, 800);
    expect_size((struct display_settings){.widescreen = false}, 2, 533, 400);
    expect_size((struct display_settings){.width = 800, .height = 600}, 1, 800, 600);
    expect_size((struct display_settings){.most_rows = 200}, 1, 320, 200);
}

/* Runs frames whose drawing takes that long at full size, and gives the divisor after them. */
static int run(struct governor *governor, int frames, int drawing, int showing)
{
    for (int i = 0; i < frames; i++) {
        int divisor = governor->steps_down + 1;
        governor_note_frame(governor, 1080, drawing / (divisor * divisor) + showing, showing);
    }
    return governor->steps_down + 1;
}

static void the_governor_steps_down_and_stays(void **state)
{
    (void)state;
    struct governor governor = {0};
    for (int i = 0; i < 100; i++) {
        run(&governor, 1, 5000000, 0); /* a level loads */
        assert_int_equal(run(&governor, 35, 20000, 5000), 1);
    }
    assert_int_equal(run(&governor, 1000, 4000, 50000), 1); /* it would not help */
    assert_int_equal(run(&governor, 1000, 60000, 5000), 2);
    assert_int_equal(run(&governor, 1000, 1000, 1000), 2);
    assert_int_equal(run(&governor, 1000, 9000000, 0), 4); /* 270 rows are the fewest */
}

static void squares_average_to_their_colour(void **state)
{
    (void)state;
    int total = 0;
    for (int n = 0; n < 4096; n++) {
        uint8_t colour[3] = {n % 16 * 17, n / 16 % 16 * 17, n / 256 * 17}, square[DITHER_PIXELS];
        dither_square(colour, square);
        for (int channel = 0; channel < 3; channel++) {
            int sum = 0;
            for (int i = 0; i < DITHER_PIXELS; i++)
                sum += dither_colours[square[i]][channel];
            total += abs(sum / DITHER_PIXELS - colour[channel]);
        }
    }
    assert_in_range(total / (3 * 4096), 0, 16);
}

static void expect_dithered(const struct canvas *canvas, const uint8_t colours[256][3])
{
    uint8_t squares[256][DITHER_PIXELS];
    for (int index = 0; index < 256; index++)
        dither_square(colours[index], squares[index]);
    for (int y = 0; y < 480; y++) {
        for (int x = 0; x < 640; x++) {
            int index = canvas->pixels[y / 2 * canvas->pitch + x / 2];
            const uint8_t *colour = dither_colours[squares[index][y % 2 * 2 + x % 2]];
            assert_int_equal(devices_colour_at(x, y), colour[0] << 16 | colour[1] << 8 | colour[2]);
        }
    }
}

static void mode_12h_follows_the_picture_and_a_flash(void **state)
{
    (void)state;
    static struct console console;
    static struct display display;
    static uint8_t colours[256][3];
    struct error error;
    display_install(&display, &console);
    assert_true(console_set(&console, "colordepth", "4", &error));
    assert_true(display_open(&display, &error));
    struct canvas *canvas = &display.canvas;
    for (int i = 0; i < canvas->pitch * canvas->height; i++)
        canvas->pixels[i] = (uint8_t)(i * i / 7);
    for (int flash = 0; flash < 2; flash++) {
        for (int i = 0; i < 256 * 3; i++)
            colours[i / 3][i % 3] = (uint8_t)(i * (37 + flash));
        display_show(&display, colours, 0, 0);
        expect_dithered(canvas, colours);
    }
    memset(canvas->pixels + 101 * canvas->pitch, 9, 13 * (size_t)canvas->pitch);
    display_show(&display, colours, 101, 114);
    expect_dithered(canvas, colours);

    assert_false(console_set(&console, "colordepth", "5", &error));
    assert_true(console_set(&console, "colordepth", "0", &error));
    display_refresh(&display);
    assert_int_equal(platform_framebuffer()->depth, 8);
    display_close(&display);
}

UNIT_TESTS(cmocka_unit_test(the_smallest_mode_that_holds_the_size),
           cmocka_unit_test(the_canvas_keeps_its_shape),
           cmocka_unit_test(the_governor_steps_down_and_stays),
           cmocka_unit_test(squares_average_to_their_colour),
           cmocka_unit_test(mode_12h_follows_the_picture_and_a_flash))
