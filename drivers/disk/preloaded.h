/* A disk made of the sectors that have been copied to memory. A read of any other fails. */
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

/* Changes those of these sectors that are in memory, after they were written to the real disk. */
void preloaded_disk_update(const struct preloaded_disk *preloaded, uint32_t first, uint32_t count,
                           const void *data);
