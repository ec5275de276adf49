#include "drivers/disk/preloaded.h"

#include <string.h>

#include "drivers/hardware.h"

/* The loader leaves out free space, into which a cache's line may well reach. So a gap reads as
 * zeros, and only a read that finds nothing at all fails. */
static bool read_sectors(struct disk *disk, uint32_t first, uint32_t count, void *buffer,
                         struct error *error)
{
    const struct preloaded_disk *preloaded = (const struct preloaded_disk *)disk;
    uint8_t *out = buffer;
    uint32_t done = first, end = first + count;
    for (uint32_t i = 0; i < preloaded->extent_count && done < end; i++) {
        const struct boot_extent *extent = &preloaded->extents[i];
        uint32_t extent_end = extent->first_sector + extent->sector_count;
        uint32_t from = extent->first_sector > done ? extent->first_sector : done;
        uint32_t to = extent_end < end ? extent_end : end;
        if (from >= to)
            continue;
        size_t gap = (from - done) * DISK_SECTOR_SIZE, size = (to - from) * DISK_SECTOR_SIZE;
        uint32_t address = extent->address + (from - extent->first_sector) * DISK_SECTOR_SIZE;
        memset(out, 0, gap);
        memcpy(out + gap, hardware_map(address, size), size);
        out += gap + size;
        done = to;
    }
    memset(out, 0, (end - done) * DISK_SECTOR_SIZE);
    return done > first || error_set(error, "sector %u did not fit in memory at boot", first);
}

struct disk *preloaded_disk_start(struct preloaded_disk *preloaded,
                                  const struct boot_volume *volume)
{
    *preloaded = (struct preloaded_disk){
        .disk = {.sector_count = volume->sector_count, .read = read_sectors},
        .extents = hardware_map(volume->extents, volume->extent_count * sizeof(struct boot_extent)),
        .extent_count = volume->extent_count,
    };
    return &preloaded->disk;
}
