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

struct wrapping {
    const char *text;
    int indent; /* of the next row */
};

/* What is left of a line goes on under its second column, if two spaces set one off. */
static void take_row(struct wrapping *wrapping, int columns, char row[MOST_COLUMNS + 1])
{
    memset(row, ' ', (size_t)wrapping->indent);
    theme_take_line(&wrapping->text, columns - wrapping->indent, row + wrapping->indent);
    const char *column = strstr(row, "  ");
    while (column && *column == ' ')
        column++;
    bool hangs = column && column - row < columns / 2 && wrapping->text[-1] != '\n';
    wrapping->indent = hangs ? (int)(column - row) : 0;
}

static void draw_log(const struct sheet *sheet, struct terminal *terminal)
{
    char row[MOST_COLUMNS + 1];
    int rows = 0;
    for (struct wrapping log = {log_history(), 0}; *log.text; rows++)
        take_row(&log, sheet->columns, row);
    terminal->scrolled = int_clamp(terminal->scrolled, 0, int_max(rows - 1, 0));

    int y = sheet->prompt_y - 2 - (rows - terminal->scrolled) * ROW_HEIGHT;
    for (struct wrapping log = {log_history(), 0};
         *log.text && y <= sheet->prompt_y - ROW_HEIGHT;) {
        take_row(&log, sheet->columns, row);
        if (y > -ROW_HEIGHT)
            theme_text(&sheet->theme, row, sheet->left, y,
                       row[0] == '>' ? THEME_ACCENT : THEME_TEXT);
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
    text_format(line, (size_t)sheet->columns + 1, "%s%s", prompt, editor->text + hidden);
    theme_text(&sheet->theme, line, sheet->left, sheet->prompt_y, THEME_BRIGHT);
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
