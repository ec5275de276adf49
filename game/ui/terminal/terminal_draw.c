/* The look of the drop-down console. */
#include <string.h>

#include "base/log_history.h"
#include "base/numbers.h"
#include "game/ui/terminal/terminal.h"
#include "game/ui/theme.h"
#include "render/font.h"

enum {
    MARGIN = 3,
    ROW_HEIGHT = FONT_HEIGHT + 1,
    MOST_COLUMNS = 200,
    SHADE = 26,
    DROP_TICS = 4,
    BLINK_TICS = 10,
    ROWS_PER_SCALE = 340, /* of the canvas: the text grows by whole steps */
};

/* Where the text goes, in the theme's units. */
struct sheet {
    struct theme theme;
    int left, columns, prompt_y;
};

/* Text on the 320x200 screen would be needlessly large on a large canvas. So it is drawn on the
 * top of the canvas alone, which is passed off as a canvas of its own. */
static struct canvas top_of(const struct canvas *canvas, int *height)
{
    int scale = (canvas->height + CLASSIC_HEIGHT / 2) / ROWS_PER_SCALE;
    scale = int_max(int_min(scale, canvas->width / CLASSIC_WIDTH), 1);
    struct canvas top = *canvas;
    top.height = int_min(CLASSIC_HEIGHT * scale, canvas->height);
    top.classic_width = CLASSIC_WIDTH * scale;
    *height = int_min(canvas->height * 2 / 3 / scale, CLASSIC_HEIGHT);
    return top;
}

static void write_part(const struct sheet *sheet, const char *text, int length, int y,
                       enum theme_colour colour)
{
    char part[MOST_COLUMNS + 1];
    text_copy(part, (size_t)length + 1, text);
    theme_text(&sheet->theme, part, sheet->left, y, colour);
}

/* Returns the length of the row at *text, and moves on to the next. */
static int take_row(const char **text, int columns)
{
    int length = font_line_length(*text, columns);
    *text += length;
    *text += **text == ' ' || **text == '\n';
    return length;
}

static void draw_log(const struct sheet *sheet, struct terminal *terminal)
{
    int rows = 0;
    for (const char *text = log_history(); *text; rows++)
        take_row(&text, sheet->columns);
    terminal->scrolled = int_clamp(terminal->scrolled, 0, int_max(rows - 1, 0));

    int y = sheet->prompt_y - 2 - (rows - terminal->scrolled) * ROW_HEIGHT;
    for (const char *text = log_history(); *text && y <= sheet->prompt_y - ROW_HEIGHT;) {
        const char *row = text;
        int length = take_row(&text, sheet->columns);
        if (y > -ROW_HEIGHT)
            write_part(sheet, row, length, y, row[0] == '>' ? THEME_ACCENT : THEME_TEXT);
        y += ROW_HEIGHT;
    }
}

static void draw_prompt(const struct sheet *sheet, const struct terminal *terminal)
{
    const struct line_editor *editor = &terminal->editor;
    const char *prompt = terminal->scrolled ? "^ " : "> ";
    int indent = (int)strlen(prompt);
    int hidden = int_max(indent + editor->cursor + 1 - sheet->columns, 0);
    char line[MOST_COLUMNS + 1];
    text_format(line, sizeof line, "%s%s", prompt, editor->text + hidden);
    write_part(sheet, line, sheet->columns, sheet->prompt_y, THEME_BRIGHT);
    if (terminal->tics / BLINK_TICS % 2 == 0)
        theme_fill(&sheet->theme, sheet->left + (indent + editor->cursor - hidden) * FONT_WIDTH - 1,
                   sheet->prompt_y, 1, FONT_HEIGHT, THEME_ACCENT);
}

void terminal_draw(struct terminal *terminal, const struct canvas *canvas,
                   const struct palette *palette)
{
    int height;
    struct canvas top = top_of(canvas, &height);
    height = height * int_min(terminal->tics + 1, DROP_TICS) / DROP_TICS;
    int width = top.width * CLASSIC_WIDTH / top.classic_width;
    struct sheet sheet = {
        .theme = theme_for(&top, palette),
        .left = (CLASSIC_WIDTH - width) / 2 + MARGIN,
        .columns = int_min((width - 2 * MARGIN) / FONT_WIDTH, MOST_COLUMNS),
        .prompt_y = height - ROW_HEIGHT - MARGIN,
    };
    struct area panel = {0, 0, top.width, draw_row(&top, height)};
    draw_darken(&sheet.theme.pen, panel, palette->shades[SHADE]);
    panel.top = draw_row(&top, height - 1);
    draw_fill(&sheet.theme.pen, panel, sheet.theme.colours[THEME_ACCENT]);
    draw_log(&sheet, terminal);
    draw_prompt(&sheet, terminal);
}
