/* Writing pictures for people to look at. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* `colours` is rows of red, green and blue bytes. An old file is replaced only by a whole one. */
bool png_write(const char *path, const uint8_t *colours, int width, int height,
               struct error *error);
