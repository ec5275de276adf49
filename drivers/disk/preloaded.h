/* A disk made of the sectors that a loader has left in memory. */
#pragma once

#include "base/boot_info.h"
#include "drivers/disk/disk.h"

struct preloaded_disk {
    struct disk disk;
    const struct boot_extent *extents;
    uint32_t extent_count;
};

struct disk *preloaded_disk_start(struct preloaded_disk *preloaded,
                                  const struct boot_volume *volume);
