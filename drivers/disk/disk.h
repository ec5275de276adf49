/* A run of sectors: a whole disk or one partition. A driver puts this first in its own struct. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum { DISK_SECTOR_SIZE = 512 };

struct disk {
    uint32_t sector_count;

    /* Any number of sectors, all within the disk, to any address. */
    bool (*read)(struct disk *disk, uint32_t first, uint32_t count, void *buffer,
                 struct error *error);
};
