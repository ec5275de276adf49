/* Looks up glyphs in the table that the build makes from data/font.txt. */
#include "render/font.h"

#include <string.h>

enum { FIRST_PRINTABLE = ' ', LAST_PRINTABLE = '~', BOX = LAST_PRINTABLE - FIRST_PRINTABLE + 1 };

static const uint8_t glyphs[][FONT_HEIGHT] = {
#include "font.inc"
};

_Static_assert(sizeof glyphs / sizeof glyphs[0] == BOX + 1, "data/font.txt must draw 96 glyphs");

const uint8_t *font_glyph(char character)
{
    bool printable = character >= FIRST_PRINTABLE && character <= LAST_PRINTABLE;
    return glyphs[printable ? character - FIRST_PRINTABLE : BOX];
}

int font_line_length(const char *text, int columns)
{
    int length = (int)strcspn(text, "\n");
    if (length <= columns)
        return length;
    for (length = columns; length > 0; length--) {
        if (text[length] == ' ')
            return length;
    }
    return columns;
}
