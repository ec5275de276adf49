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

/* How many of these sectors are in memory. */
uint32_t preloaded_disk_held(const struct preloaded_disk *preloaded, uint32_t first,
                             uint32_t count);

/* Changes those of them that are, after they were written to the real disk. */
void preloaded_disk_update(const struct preloaded_disk *preloaded, uint32_t first, uint32_t count,
                           const void *data);
