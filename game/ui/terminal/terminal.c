/* Opening and closing the drop-down console, and its keys. */
#include "game/ui/terminal/terminal.h"

#include "game/app.h"
#include "game/ui/terminal/completion.h"

enum { PAGE_ROWS = 10, WHEEL_ROWS = 3 };

static const struct layer layer;

static void set_open(struct app *app, bool open)
{
    struct terminal *terminal = &app->terminal;
    terminal->open = open;
    terminal->tics = terminal->scrolled = 0;
    terminal->editor.shift = terminal->editor.control = false;
    if (open)
        layers_add(&app->layers, &layer, app);
    else
        layers_remove(&app->layers, &layer);
}

static bool toggles_it(const struct app *app, enum key key)
{
    return text_equal(app->controls.bindings.keys[key].text, "toggleconsole");
}

/* The console steps aside meanwhile, so that it is in no screenshot and no timed frame. */
static void enter_line(struct app *app)
{
    char line[LINE_EDITOR_SIZE];
    line_editor_take(&app->terminal.editor, line);
    app->terminal.scrolled = 0;
    log_line("> %s", line);

    layers_remove(&app->layers, &layer);
    struct layers before = app->layers;
    console_run(&app->console, line, NULL);
    if (app->layers.count > before.count && layers_pause(&app->layers))
        app->terminal.open = false; /* it would hide the menu that was asked for */
    if (app->terminal.open)
        layers_add(&app->layers, &layer, app);
}

static void scroll(struct terminal *terminal, int rows)
{
    terminal->scrolled = int_max(terminal->scrolled + rows, 0);
}

static bool take_input(void *context, const struct input *input)
{
    struct app *app = context;
    struct terminal *terminal = &app->terminal;
    if (input->key == '`' && toggles_it(app, '`'))
        return false; /* to the doorbell */
    if (line_editor_input(&terminal->editor, input) || input->kind != INPUT_PRESS)
        return input->kind != INPUT_RELEASE;

    enum key key = input->key;
    if (key == KEY_ENTER)
        enter_line(app);
    else if (key == KEY_TAB)
        completion_run(app, &terminal->editor);
    else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        scroll(terminal, key == KEY_PAGE_UP ? PAGE_ROWS : -PAGE_ROWS);
    else if (key == KEY_WHEEL_UP || key == KEY_WHEEL_DOWN)
        scroll(terminal, key == KEY_WHEEL_UP ? WHEEL_ROWS : -WHEEL_ROWS);
    else if (key == KEY_ESCAPE || (toggles_it(app, key) && !app->controls.down[key]))
        set_open(app, false);
    return true;
}

static void count_tic(void *app)
{
    ((struct app *)app)->terminal.tics++;
}

static void draw(void *app, const struct canvas *canvas, const struct palette *palette)
{
    terminal_draw(&((struct app *)app)->terminal, canvas, palette);
}

static const struct layer layer = {LAYER_CONSOLE, true, take_input, count_tic, draw};

/* No menu has a use for the backtick, so it alone reaches the console from any of them. */
static bool ring(void *context, const struct input *input)
{
    struct app *app = context;
    if (input->key != '`')
        return false;
    bool repeated = app->terminal.backtick_down;
    app->terminal.backtick_down = input->kind == INPUT_PRESS;
    if (input->kind != INPUT_PRESS || !toggles_it(app, '`'))
        return false;
    if (!repeated)
        set_open(app, !app->terminal.open);
    return true;
}

static const struct layer doorbell = {LAYER_CONSOLE, .input = ring};

static bool run_toggleconsole(void *context, const struct words *words, struct error *error)
{
    (void)words, (void)error;
    struct app *app = context;
    set_open(app, !app->terminal.open);
    return true;
}

static const struct console_command commands[] = {
    {"toggleconsole", "", "Open or close the console", 0, 0, run_toggleconsole},
    {0},
};

void terminal_install(struct app *app)
{
    console_add(&app->console, commands, NULL, app);
    layers_add(&app->layers, &doorbell, app);
}
