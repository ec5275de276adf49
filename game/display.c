#include "game/display.h"

#include "base/platform.h"

bool display_open(struct display *display, struct error *error)
{
    const struct framebuffer *framebuffer = platform_framebuffer();
    struct screen_size size = screen_canvas_size(framebuffer, display->most_rows);
    struct canvas canvas;
    if (!canvas_create(&canvas, size.width, size.height, error))
        return false;
    struct screen *screen = screen_create(&canvas, framebuffer, display->cpu, error);
    if (!screen) {
        canvas_destroy(&canvas);
        return false;
    }
    display_close(display);
    display->canvas = canvas;
    display->screen = screen;
    display->generation++;
    return true;
}

void display_close(struct display *display)
{
    if (!display->screen)
        return;
    screen_destroy(display->screen);
    canvas_destroy(&display->canvas);
    display->screen = NULL;
}

static bool reopen(void *context, struct error *error)
{
    struct display *display = context;
    return !display->screen || display_open(display, error);
}

static bool apply_cpu(void *context, struct error *error)
{
    struct display *display = context;
    enum cpu_level level = CPU_FASTEST;
    if (!text_equal(display->cpu_name, "fastest") &&
        (!cpu_from_name(display->cpu_name, &level) || level > cpu_highest()))
        return error_set(error, "%s: this processor's drawers run from %s to %s", display->cpu_name,
                         cpu_name(CPU_PORTABLE), cpu_name(cpu_highest()));
    display->cpu = level;
    return reopen(display, error);
}

static const struct variable variables[] = {
    {"renderheight", "The most rows to draw; the picture is then enlarged", VARIABLE_INTEGER,
     offsetof(struct display, most_rows), "1200", CLASSIC_HEIGHT, CANVAS_MAX_SIDE, reopen},
    {"cpu", "The drawers to use, such as i386 or sse2", VARIABLE_TEXT,
     offsetof(struct display, cpu_name), "fastest", .apply = apply_cpu},
    {0},
};

void display_install(struct display *display, struct console *console)
{
    display->cpu = CPU_FASTEST;
    console_add(console, NULL, variables, display);
}
