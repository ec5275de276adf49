#include "kernel/files/fat_in_use.h"

#include <string.h>

#include "base/boot_volume.h"

enum { LONGEST_EXTENT = 2048 }; /* sectors; memory need not be in one piece */

static bool add(extent_list *extents, uint32_t first, uint32_t count, struct error *error)
{
    struct boot_extent *last = extents->count ? &extents->items[extents->count - 1] : NULL;
    if (!last || last->first_sector + last->sector_count != first ||
        last->sector_count >= LONGEST_EXTENT) {
        last = LIST_ADD(extents);
        if (!last)
            return error_set(error, "not enough memory");
        *last = (struct boot_extent){.first_sector = first};
    }
    last->sector_count += count;
    return true;
}

bool fat_in_use(const struct fat_volume *volume, extent_list *extents, struct error *error)
{
    uint32_t sector = (uint32_t)(volume->data_offset / DISK_SECTOR_SIZE);
    uint32_t cluster_sectors = volume->cluster_size / DISK_SECTOR_SIZE;
    if (!add(extents, 0, sector, error))
        return false;
    bool is_wanted = false;
    for (uint32_t i = 0, next = FAT_FREE; i < volume->cluster_count;
         i++, sector += cluster_sectors) {
        bool continues = next == FAT_FIRST_CLUSTER + i;
        next = FAT_FIRST_CLUSTER + i;
        if (!fat_step(volume, &next, error))
            return false;
        if (next == FAT_FREE)
            continue;
        char start[sizeof SPARE_SIGNATURE - 1];
        if (!continues) {
            if (!disk_cache_read(volume->cache, (uint64_t)sector * DISK_SECTOR_SIZE, start,
                                 sizeof start, error))
                return false;
            is_wanted = memcmp(start, SPARE_SIGNATURE, sizeof start) != 0;
        }
        if (is_wanted && !add(extents, sector, cluster_sectors, error))
            return false;
    }
    return true;
}
