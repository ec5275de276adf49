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
    int depth;                                   /* 8 (palette indices), 15, 16, 24 or 32 */
    struct framebuffer_channel red, green, blue; /* unless the depth is 8 */
};
