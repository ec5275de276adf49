#include "tools/host/devices.h"

#include <stdlib.h>
#include <string.h>

enum { MODE_13H_WIDTH = 320, MODE_13H_HEIGHT = 200, MOST_INPUTS = 256, SERIAL_SIZE = 8192 };

static uint8_t mode_13h[MODE_13H_WIDTH * MODE_13H_HEIGHT];
static struct framebuffer framebuffer = {
    .pixels = mode_13h,
    .width = MODE_13H_WIDTH,
    .height = MODE_13H_HEIGHT,
    .pitch = MODE_13H_WIDTH,
    .depth = 8,
};
static uint8_t palette[256][3];

static struct input inputs[MOST_INPUTS];
static unsigned inputs_sent, inputs_taken;

static char serial[SERIAL_SIZE]; /* lines, each with its zero byte */
static size_t serial_used;

bool devices_set_video(int width, int height, int depth, struct error *error)
{
    int pitch = width * depth / 8;
    uint8_t *pixels = calloc((size_t)height, (size_t)pitch);
    if (!pixels)
        return error_set(error, "not enough memory for a screen of %dx%d", width, height);
    if (framebuffer.pixels != mode_13h)
        free(framebuffer.pixels);
    framebuffer =
        (struct framebuffer){pixels, width, height, pitch, depth, {16, 8}, {8, 8}, {0, 8}};
    return true;
}

const struct framebuffer *platform_framebuffer(void)
{
    return &framebuffer;
}

void platform_set_palette(const uint8_t colours[256][3])
{
    memcpy(palette, colours, sizeof palette);
}

uint32_t devices_colour_at(int x, int y)
{
    const uint8_t *row = framebuffer.pixels + y * framebuffer.pitch;
    if (framebuffer.depth == 32)
        return ((const uint32_t *)row)[x] & 0xffffff;
    const uint8_t *colour = palette[row[x]];
    return (uint32_t)(colour[0] << 16 | colour[1] << 8 | colour[2]);
}

bool devices_send_input(struct input input)
{
    if (inputs_sent - inputs_taken == MOST_INPUTS)
        return false;
    inputs[inputs_sent++ % MOST_INPUTS] = input;
    return true;
}

bool platform_next_input(struct input *input)
{
    if (inputs_taken == inputs_sent)
        return false;
    *input = inputs[inputs_taken++ % MOST_INPUTS];
    return true;
}

bool devices_send_command(const char *line)
{
    if (!text_copy(serial + serial_used, SERIAL_SIZE - serial_used, line))
        return false;
    serial_used += strlen(line) + 1;
    return true;
}

bool platform_next_command(char *line, size_t size)
{
    if (serial_used == 0)
        return false;
    text_copy(line, size, serial);
    size_t taken = strlen(serial) + 1;
    serial_used -= taken;
    memmove(serial, serial + taken, serial_used);
    return true;
}
