#include "kernel/platform/disks.h"

#include "base/boot_options.h"
#include "base/platform.h"
#include "base/report.h"
#include "drivers/disk/ahci.h"
#include "drivers/disk/ata.h"
#include "kernel/bios.h"
#include "kernel/files/boot_disk.h"
#include "kernel/files/fat_in_use.h"
#include "kernel/platform/services.h"
#include "kernel/platform/usb.h"

enum { KEPT_FOR_PLAY = 12 << 20 };

static struct boot_disk boot_disk;
static struct ata_disks ata;
static struct ahci_disks ahci;
static const struct fat_volume *mounted;
static bool loader_has_marked;

static struct disk *disk_at(int index)
{
    if (index < ata.count)
        return &ata.items[index].drive.disk;
    index -= ata.count;
    return index < ahci.count ? &ahci.items[index].drive.disk : usb_disk_at(index - ahci.count);
}

struct disk *disks_start(const struct boot_info *boot)
{
    boot_disk_start(&boot_disk, &boot->volume);
    boot_disk.firmware = bios_start(boot);
    boot_disk.disk_at = disk_at;
    loader_has_marked = boot->volume.is_marked;
    return &boot_disk.reader;
}

struct disk *disks_claim(struct error *error)
{
    if (!boot_option(BOOT_READ_ONLY))
        return boot_disk_claim(&boot_disk, error);
    error_set(error, "saving is turned off");
    return NULL;
}

static bool load_extents(const extent_list *extents, struct arena *arena, struct error *error)
{
    uint64_t needed = KEPT_FOR_PLAY;
    for (int i = 0; i < extents->count; i++)
        needed += (uint64_t)extents->items[i].sector_count * DISK_SECTOR_SIZE;
    if (needed > platform_memory_left())
        return error_set(error, "it needs %u MiB of memory", (unsigned)(needed >> 20) + 1);
    for (int i = 0; i < extents->count; i++) {
        struct boot_extent *extent = &extents->items[i];
        void *copy = arena_take(arena, extent->sector_count, DISK_SECTOR_SIZE);
        if (!copy)
            return error_set(error, "not enough memory");
        if (!boot_disk.firmware->read(boot_disk.firmware, extent->first_sector,
                                      extent->sector_count, copy, error))
            return false;
        extent->address = (uintptr_t)copy;
        notice_progress(extent->sector_count * DISK_SECTOR_SIZE);
    }
    return true;
}

/* INT 13h may depend on USB unless our other drivers have the boot disk. Our USB driver may yet
 * fail with the stick, and then it is too late; so the game's data is copied to memory first. */
static bool leave_firmware(void)
{
    struct error error;
    if (!boot_disk.firmware || !mounted ||
        (boot_disk.device && boot_disk.device != boot_disk.firmware))
        return true;
    struct arena arena = {0};
    extent_list extents = {0};
    if (!fat_in_use(mounted, &extents, &error) || !load_extents(&extents, &arena, &error)) {
        report_add("disk", "no copy in memory: %s", error.message);
        arena_release(&arena);
        LIST_RELEASE(&extents);
        return false;
    }
    boot_disk.copy.extents = extents.items;
    boot_disk.copy.extent_count = extents.count;
    boot_disk.firmware = boot_disk.device = NULL;
    report_add("disk", "copied to memory");
    return true;
}

static const char *way_to(const struct disk *device)
{
    for (int i = 0; i < ata.count + ahci.count; i++)
        if (device == disk_at(i))
            return i < ata.count ? "IDE" : "AHCI";
    return device == boot_disk.firmware ? "the BIOS" : "USB";
}

void disks_take_over(const struct fat_volume *volume)
{
    mounted = volume;
    struct error error;
    if (!boot_disk.firmware) { /* the mark also leads to what the loader has not read */
        boot_disk_take_mark(&boot_disk, loader_has_marked);
    } else if (!boot_option(BOOT_READ_ONLY)) {
        struct boot_mark now = {.instant = platform_microseconds()};
        bios_read_calendar(&now.date, &now.time);
        boot_disk_mark(&boot_disk, &now);
    }
    if (!boot_disk.refusal) {
        ata_find(&ata);
        ahci_find(&ahci, boot_disk.firmware);
        boot_disk_claim(&boot_disk, &error); /* if these have it, no stick need be waited for */
    }
    usb_start(leave_firmware);
    if (disks_claim(&error))
        report_add("saves", "on the boot disk, through %s", way_to(boot_disk.device));
    else
        report_add("saves", "in memory: %s", error.message);
}
