/* BMP, TGA and PNG files, and zlib streams, decoded by stb_image. */
#pragma once

#include "base/error.h"
#include "base/reader.h"

struct image_pixel {
    uint8_t red, green, blue, alpha;
};

/* Row by row from the top. No side is longer than PICTURE_MAX_SIDE. */
struct image {
    int width, height;
    struct image_pixel *pixels;
};

/* `name` is for messages. */
bool image_decode(const char *name, struct bytes file, struct image *image, struct error *error);
bool image_load(const char *path, struct image *image, struct error *error);
void image_release(struct image *image);

/* Inflates a zlib stream into memory that the caller gives to platform_free. The message of a
 * failure is the cause alone. */
uint8_t *image_inflate(struct bytes stream, size_t *size, struct error *error);
