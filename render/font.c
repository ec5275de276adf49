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

void font_spell(char *text)
{
    enum { KIND = 0xc0, FOLLOWER = 0x80, LATIN_LETTERS = 0xc3, LOOSE_ACCENTS = 0xcc };
    static const char plain[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    char *out = text;
    for (const uint8_t *in = (const uint8_t *)text; *in;) {
        uint8_t first = *in++;
        if (first == LATIN_LETTERS && (*in & KIND) == FOLLOWER)
            *out++ = plain[*in & ~KIND];
        else if (first != LOOSE_ACCENTS) /* which macOS puts after their letters */
            *out++ = (char)first;
        while ((first & KIND) == KIND && (*in & KIND) == FOLLOWER)
            in++;
    }
    *out = '\0';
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
