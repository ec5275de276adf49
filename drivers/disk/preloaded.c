#include "drivers/disk/preloaded.h"

#include <string.h>

#include "drivers/hardware.h"

/* What an extent has of a run of sectors. */
struct overlap {
    uint8_t *memory;
    size_t offset, size; /* in bytes, within the run */
};

static struct overlap overlap_with(const struct boot_extent *extent, uint32_t first, uint32_t count)
{
    uint32_t extent_end = extent->first_sector + extent->sector_count;
    uint32_t from = extent->first_sector > first ? extent->first_sector : first;
    uint32_t to = extent_end < first + count ? extent_end : first + count;
    if (from >= to)
        return (struct overlap){0};
    size_t size = (to - from) * DISK_SECTOR_SIZE;
    uint32_t address = extent->address + (from - extent->first_sector) * DISK_SECTOR_SIZE;
    return (struct overlap){hardware_map(address, size), (from - first) * DISK_SECTOR_SIZE, size};
}

void preloaded_disk_update(const struct preloaded_disk *preloaded, uint32_t first, uint32_t count,
                           const void *data)
{
    for (uint32_t i = 0; i < preloaded->extent_count; i++) {
        struct overlap part = overlap_with(&preloaded->extents[i], first, count);
        if (part.size)
            memcpy(part.memory, (const uint8_t *)data + part.offset, part.size);
    }
}

static bool read_sectors(struct disk *disk, uint32_t first, uint32_t count, void *buffer,
                         struct error *error)
{
    const struct preloaded_disk *preloaded = (const struct preloaded_disk *)disk;
    size_t missing = count * DISK_SECTOR_SIZE;
    for (uint32_t i = 0; i < preloaded->extent_count && missing; i++) {
        struct overlap part = overlap_with(&preloaded->extents[i], first, count);
        if (part.size)
            memcpy((uint8_t *)buffer + part.offset, part.memory, part.size);
        missing -= part.size;
    }
    return !missing || error_set(error, "it was not copied to memory at boot");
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
