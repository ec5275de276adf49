/* Writes small WADs for C tests. */
#pragma once

#include <stddef.h>

#define FREEDOOM1 "/usr/share/games/doom/freedoom1.wad"
#define FREEDOOM2 "/usr/share/games/doom/freedoom2.wad"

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
