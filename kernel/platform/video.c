/* The framebuffer, in the mode that the loader has set: mode 13h or one of GOP's. */
#include "base/platform.h"
#include "drivers/hardware.h"
#include "drivers/video/vga.h"
#include "kernel/platform/services.h"

static struct framebuffer framebuffer;

static struct framebuffer_channel channel_of(uint32_t mask)
{
    return (struct framebuffer_channel){mask ? (uint8_t)__builtin_ctz(mask) : 0,
                                        (uint8_t)__builtin_popcount(mask)};
}

void video_start(const struct boot_framebuffer *mode)
{
    uint8_t *pixels = hardware_map(mode->address, mode->pitch * mode->height);
    if (!pixels)
        panic("the framebuffer at %llx is out of reach", mode->address);
    framebuffer = (struct framebuffer){
        .pixels = pixels,
        .width = (int)mode->width,
        .height = (int)mode->height,
        .pitch = (int)mode->pitch,
        .depth = (int)mode->bits_per_pixel,
        .red = channel_of(mode->red_mask),
        .green = channel_of(mode->green_mask),
        .blue = channel_of(mode->blue_mask),
    };
    log_line("video: %ux%u, %u bits, at %llx", mode->width, mode->height, mode->bits_per_pixel,
             mode->address);
}

const struct framebuffer *platform_framebuffer(void)
{
    return &framebuffer;
}

void platform_set_palette(const uint8_t colours[256][3])
{
    if (framebuffer.depth == 8)
        vga_set_colours(0, 256, colours);
}
