/* The folder that the game writes to: its spare files (kernel/files/fat_replace.h), and what an
 * earlier image held there. */
#pragma once

#include "base/file.h"
#include "tools/image/mtools.h"

struct image_saves {
    char scratch[FILE_PATH_SIZE];
    uint64_t size; /* of the folder to be, in bytes */
    bool has_earlier;
};

/* `earlier` is the descriptor of the file that is being replaced, or -1. */
bool image_saves_gather(struct image_saves *saves, int earlier, struct error *error);
bool image_saves_store(const struct image_saves *saves, struct mtools_volume volume,
                       struct error *error);
