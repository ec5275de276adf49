#include "tests/support/unit.h"

#include "render/font.h"

static void a_glyph_reads_from_its_top_left(void **state)
{
    (void)state;
    static const char *const picture[FONT_HEIGHT] = {
        "#####.", "#.....", "#.....", "####..", "#.....", "#.....", "#.....", "......",
    };
    for (int y = 0; y < FONT_HEIGHT; y++)
        for (int x = 0; x < FONT_WIDTH; x++)
            assert_int_equal(font_has_ink(font_glyph('F'), x, y), picture[y][x] == '#');
}

static void no_two_characters_look_alike(void **state)
{
    (void)state;
    for (char a = ' '; a <= '~'; a++)
        for (char b = ' ' - 1; b < a; b++)
            assert_memory_not_equal(font_glyph(a), font_glyph(b), FONT_HEIGHT);
}

static void other_characters_share_the_box(void **state)
{
    (void)state;
    for (int code = 0; code < 256; code++)
        if (code < ' ' || code > '~')
            assert_ptr_equal(font_glyph((char)code), font_glyph('~') + FONT_HEIGHT);
}

UNIT_TESTS(cmocka_unit_test(a_glyph_reads_from_its_top_left),
           cmocka_unit_test(no_two_characters_look_alike),
           cmocka_unit_test(other_characters_share_the_box))
