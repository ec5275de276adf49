/* Writes small WADs for C tests. */
#pragma once

#include <stddef.h>

#include "tests/support/freedoom.h"

struct made_lump {
    const char *name;
    const void *data;
    size_t size;
};

#define MADE_LUMP(name, array)                                                                     \
    {                                                                                              \
        name, array, sizeof(array)                                                                 \
    }
#define MADE_MARKER(name)                                                                          \
    {                                                                                              \
        name, NULL, 0                                                                              \
    }

/* The path of a file that lasts as long as the process. `magic` is "IWAD" or "PWAD". */
const char *made_wad(const char *magic, const struct made_lump *lumps, int count);
