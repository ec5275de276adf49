#include "kernel/lettering.h"

#include <string.h>

#include "base/numbers.h"
#include "drivers/video/vga.h"
#include "render/canvas.h"
#include "render/font.h"

enum { MARGIN = 10, LINE_HEIGHT = FONT_HEIGHT + 2, LARGEST_SCALE = 4, PLANAR_PIXELS = 8 };

struct lettering lettering_for(const struct framebuffer *screen, uint8_t white)
{
    int fit = int_min(screen->width / CLASSIC_WIDTH, screen->height / CLASSIC_HEIGHT);
    struct lettering lettering = {screen, .ink = white};
    lettering.scale = int_clamp(fit / 2 + 1, 1, LARGEST_SCALE);
    lettering.columns = (screen->width / lettering.scale - 2 * MARGIN) / FONT_WIDTH;
    lettering.rows = (screen->height / lettering.scale - MARGIN) / LINE_HEIGHT;
    if (screen->depth > 8)
        lettering.ink = framebuffer_pixel(screen, (const uint8_t[]){255, 255, 255});
    return lettering;
}

static void clear_rows(const struct framebuffer *screen, int top, int count)
{
    if (screen->depth == FRAMEBUFFER_PLANAR)
        vga_enable_planes(VGA_ALL_PLANES);
    memset(screen->pixels + top * screen->pitch, 0, (size_t)(count * screen->pitch));
}

/* With every plane enabled, mode 12h is a screen of one bit to a pixel. */
static void put_ink(const struct lettering *lettering, int x, int y)
{
    const struct framebuffer *screen = lettering->screen;
    uint8_t *row = screen->pixels + y * screen->pitch;
    int bytes = (screen->depth + 7) / 8;
    if (screen->depth == FRAMEBUFFER_PLANAR)
        row[x / PLANAR_PIXELS] |= 0x80 >> x % PLANAR_PIXELS;
    else
        memcpy(row + x * bytes, &lettering->ink, (size_t)bytes);
}

static void draw_character(const struct lettering *lettering, int left, int top, char character)
{
    int scale = lettering->scale;
    for (int y = 0; y < FONT_HEIGHT * scale; y++)
        for (int x = 0; x < FONT_WIDTH * scale; x++)
            if (font_has_ink(font_glyph(character), x / scale, y / scale))
                put_ink(lettering, left + x, top + y);
}

void lettering_clear(const struct lettering *lettering)
{
    clear_rows(lettering->screen, 0, lettering->screen->height);
}

int lettering_write(const struct lettering *lettering, int row, const char *text)
{
    for (; *text && row < lettering->rows; row++) {
        int scale = lettering->scale, top = (MARGIN + row * LINE_HEIGHT) * scale;
        int length = font_line_length(text, lettering->columns);
        clear_rows(lettering->screen, top, LINE_HEIGHT * scale);
        for (int i = 0; i < length; i++)
            draw_character(lettering, (MARGIN + i * FONT_WIDTH) * scale, top, text[i]);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    return row;
}
