#include "game/ui/menu.h"

#include "base/numbers.h"
#include "render/font.h"

enum { MOUSE_COUNTS_PER_ROW = 24, INDENT = 8, SCROLL_BAR_WIDTH = 2 };

bool menu_add(struct menu *menu, const char *label, const char *note, int value)
{
    struct menu_item *item = LIST_ADD(&menu->items);
    if (!item)
        return false;
    text_copy(item->label, sizeof item->label, label);
    text_copy(item->note, sizeof item->note, note);
    item->value = value;
    return true;
}

void menu_clear(struct menu *menu)
{
    LIST_RELEASE(&menu->items);
    *menu = (struct menu){.rows = menu->rows};
}

void menu_point_at(struct menu *menu, int index)
{
    menu->cursor = int_clamp(index, 0, int_max(menu->items.count - 1, 0));
    menu->first_shown = int_clamp(menu->first_shown, menu->cursor - menu->rows + 1, menu->cursor);
}

/* ---- Input ---- */

static int next_with_initial(const struct menu *menu, enum key key)
{
    for (int step = 1; key < KEY_UP && step < menu->items.count; step++) {
        int index = (menu->cursor + step) % menu->items.count;
        if (text_upper(menu->items.items[index].label[0]) == text_upper((char)key))
            return index;
    }
    return menu->cursor;
}

static int destination(const struct menu *menu, enum key key)
{
    int count = menu->items.count;
    switch (key) {
    case KEY_UP:
        return (menu->cursor + count - 1) % count;
    case KEY_DOWN:
        return (menu->cursor + 1) % count;
    case KEY_WHEEL_UP:
        return menu->cursor - 1;
    case KEY_WHEEL_DOWN:
        return menu->cursor + 1;
    case KEY_PAGE_UP:
        return menu->cursor - menu->rows;
    case KEY_PAGE_DOWN:
        return menu->cursor + menu->rows;
    case KEY_HOME:
        return 0;
    case KEY_END:
        return count - 1;
    default:
        return next_with_initial(menu, key);
    }
}

static enum menu_event move(struct menu *menu, int index)
{
    int before = menu->cursor;
    menu_point_at(menu, index);
    return menu->cursor == before ? MENU_NOTHING : MENU_MOVED;
}

enum menu_event menu_input(struct menu *menu, const struct input *input)
{
    enum key key = input->kind == INPUT_PRESS ? input->key : KEY_NONE;
    if (key == KEY_ESCAPE || key == KEY_BACKSPACE || key == KEY_MOUSE_RIGHT)
        return MENU_BACK;
    if (menu->items.count == 0 || input->kind == INPUT_RELEASE)
        return MENU_NOTHING;
    if (key == KEY_ENTER || key == KEY_SPACE || key == KEY_MOUSE_LEFT)
        return MENU_CHOSEN;
    if (key == KEY_LEFT || key == KEY_RIGHT)
        return key == KEY_LEFT ? MENU_LESS : MENU_MORE;
    if (input->kind == INPUT_PRESS)
        return move(menu, destination(menu, key));

    int travel = menu->mouse_travel + input->down;
    menu->mouse_travel = travel % MOUSE_COUNTS_PER_ROW;
    return move(menu, menu->cursor + travel / MOUSE_COUNTS_PER_ROW);
}

/* ---- Drawing ---- */

static void draw_item(const struct menu_item *item, bool current, const struct theme *theme, int x,
                      int y, int width)
{
    if (current) {
        theme_fill(theme, x, y, width, MENU_ROW_HEIGHT, THEME_BAR);
        theme_fill(theme, x, y, 2, MENU_ROW_HEIGHT, THEME_ACCENT);
    }
    int note_x = x + width - INDENT - draw_text_width(item->note);
    theme_text(theme, item->note, note_x, y + 1, current ? THEME_ACCENT : THEME_FAINT);

    char label[MENU_LABEL_SIZE];
    int room = int_clamp((note_x - x - INDENT) / FONT_WIDTH, 2, MENU_LABEL_SIZE);
    if (!text_copy(label, (size_t)room, item->label))
        label[room - 2] = '~';
    theme_text(theme, label, x + INDENT, y + 1, current ? THEME_BRIGHT : THEME_TEXT);
}

void menu_draw(const struct menu *menu, const struct theme *theme, int x, int y, int width)
{
    int count = menu->items.count;
    for (int row = 0; row < int_min(menu->rows, count - menu->first_shown); row++) {
        int index = menu->first_shown + row;
        draw_item(&menu->items.items[index], index == menu->cursor, theme, x,
                  y + row * MENU_ROW_HEIGHT, width);
    }
    if (count > menu->rows) {
        int height = menu->rows * MENU_ROW_HEIGHT;
        theme_fill(theme, x + width - SCROLL_BAR_WIDTH, y + height * menu->first_shown / count,
                   SCROLL_BAR_WIDTH, height * menu->rows / count + 1, THEME_ACCENT);
    }
}
