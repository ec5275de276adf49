/* The last screen: a panic's, or the one on a machine that cannot switch itself off. It is drawn
 * straight on the framebuffer, with no memory and nothing that the fault could have damaged. */
#include <string.h>

#include "base/numbers.h"
#include "base/platform.h"
#include "drivers/video/vga.h"
#include "kernel/platform/services.h"
#include "kernel/x86/interrupts.h"
#include "render/canvas.h"
#include "render/font.h"

enum colour { PAPER, INK, COLOURS };
enum { MARGIN = 10, LINE_HEIGHT = FONT_HEIGHT + 2 };
enum { COLUMNS = (CLASSIC_WIDTH - 2 * MARGIN) / FONT_WIDTH };

static const uint8_t colours[COLOURS][3] = {[PAPER] = {64, 0, 0}, [INK] = {255, 255, 255}};

static uint32_t channel_value(struct framebuffer_channel channel, uint8_t level)
{
    return (uint32_t)level << channel.bits >> 8 << channel.shift;
}

static void fill(const struct framebuffer *screen, int left, int top, int width, int height,
                 enum colour colour)
{
    uint32_t pixel = screen->depth == 8 ? colour
                                        : channel_value(screen->red, colours[colour][0]) |
                                              channel_value(screen->green, colours[colour][1]) |
                                              channel_value(screen->blue, colours[colour][2]);
    int bytes = (screen->depth + 7) / 8;
    for (int y = top; y < int_min(top + height, screen->height); y++)
        for (int x = left; x < int_min(left + width, screen->width); x++)
            for (int i = 0; i < bytes; i++)
                screen->pixels[y * screen->pitch + x * bytes + i] = (uint8_t)(pixel >> 8 * i);
}

static void draw_character(const struct framebuffer *screen, int column, int row, char character)
{
    int scale = int_max(1, int_min(screen->width / CLASSIC_WIDTH, screen->height / CLASSIC_HEIGHT));
    int left = MARGIN + column * FONT_WIDTH, top = MARGIN + row * LINE_HEIGHT;
    for (int y = 0; y < FONT_HEIGHT; y++)
        for (int x = 0; x < FONT_WIDTH; x++)
            if (font_has_ink(font_glyph(character), x, y))
                fill(screen, (left + x) * scale, (top + y) * scale, scale, scale, INK);
}

/* Breaks lines between words, unless a word is longer than a line. */
static void draw_text(const struct framebuffer *screen, int row, const char *text)
{
    for (int column = 0; *text; text++) {
        bool breaks =
            *text == '\n' || (*text == ' ' && column + (int)strcspn(text + 1, " \n") >= COLUMNS);
        if (!breaks)
            draw_character(screen, column++, row, *text);
        if (breaks || column > COLUMNS) {
            column = 0;
            row++;
        }
    }
}

void halt_announce(const char *title, const char *text)
{
    log_line("sector0: %s: %s", title, text);
    const struct framebuffer *screen = platform_framebuffer();
    if (screen->depth == 8)
        vga_set_colours(0, COLOURS, colours);
    fill(screen, 0, 0, screen->width, screen->height, PAPER);
    draw_text(screen, 0, "Sector Zero has stopped.");
    draw_text(screen, 2, text);
    platform_log("sector0: halted");
}

void halt_for_good(void)
{
    interrupts_hold();
    for (;;)
        interrupts_await();
}

void platform_panic(const char *cause)
{
    static bool panicking; /* a second fault must not start this again */
    interrupts_hold();
    if (!panicking) {
        panicking = true;
        halt_announce("panic", cause);
    }
    halt_for_good();
}
