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
    for (int a = ' '; a <= '~'; a++)
        for (int b = ' ' - 1; b < a; b++)
            assert_memory_not_equal(font_glyph(a), font_glyph(b), FONT_HEIGHT);
}

static void other_characters_share_the_box(void **state)
{
    (void)state;
    for (int code = 0; code < 256; code++)
        if (code < ' ' || code > '~')
            assert_ptr_equal(font_glyph((char)code), font_glyph('~') + FONT_HEIGHT);
}

static void names_are_spelt_without_their_accents(void **state)
{
    (void)state;
    char name[] = "\u00c9t\u00e9 e\u0301 \u00ff\u65e5.wad\xc3";
    font_spell(name);
    assert_string_equal(name, "Ete e y\xe6.wad\xc3");
}

UNIT_TESTS(cmocka_unit_test(names_are_spelt_without_their_accents),
           cmocka_unit_test(a_glyph_reads_from_its_top_left),
           cmocka_unit_test(no_two_characters_look_alike),
           cmocka_unit_test(other_characters_share_the_box))
