/* Video memory as the hardware lays it out. It is slow to read: only write to it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct framebuffer_channel {
    uint8_t shift, bits;
};

struct framebuffer {
    uint8_t *pixels;
    int width, height;
    int pitch;                                   /* bytes from one row to the next */
    int depth;                                   /* 4, 8 (palette indices), 15, 16, 24 or 32 */
    struct framebuffer_channel red, green, blue; /* if the depth is above 8 */
};

/* Depth 4 is the VGA's mode 12h: four planes, each with one bit of every pixel, leftmost highest.
 */
enum { FRAMEBUFFER_PLANAR = 4, FRAMEBUFFER_PLANES = 4 };

struct video_mode {
    int width, height, depth;
};

static inline struct video_mode framebuffer_mode(const struct framebuffer *framebuffer)
{
    return (struct video_mode){framebuffer->width, framebuffer->height, framebuffer->depth};
}

static inline bool video_mode_equal(struct video_mode a, struct video_mode b)
{
    return a.width == b.width && a.height == b.height && a.depth == b.depth;
}

/* The level is doubled first, so that white fills a channel of more than 8 bits. */
static inline uint32_t framebuffer_channel_bits(struct framebuffer_channel channel, uint8_t level)
{
    return level * 0x101u >> (16 - channel.bits) << channel.shift;
}

/* For depths above 8. */
static inline uint32_t framebuffer_pixel(const struct framebuffer *framebuffer,
                                         const uint8_t colour[3])
{
    return framebuffer_channel_bits(framebuffer->red, colour[0]) |
           framebuffer_channel_bits(framebuffer->green, colour[1]) |
           framebuffer_channel_bits(framebuffer->blue, colour[2]);
}
