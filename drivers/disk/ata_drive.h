/* What ATA disks have in common, whether they hang on a ribbon cable or on AHCI: the commands of
 * ATA/ATAPI-7 volume 1, section 6, and the registers that carry them. */
#pragma once

#include "drivers/disk/disk.h"

enum ata_command {
    ATA_READ = 0x20,
    ATA_READ_EXT = 0x24,
    ATA_READ_DMA_EXT = 0x25,
    ATA_WRITE = 0x30,
    ATA_WRITE_EXT = 0x34,
    ATA_WRITE_DMA_EXT = 0x35,
    ATA_READ_DMA = 0xc8,
    ATA_WRITE_DMA = 0xca,
    ATA_FLUSH = 0xe7,
    ATA_IDENTIFY = 0xec,
};

enum { ATA_FAILED = 0x01, ATA_WANTS_DATA = 0x08, ATA_FAULT = 0x20, ATA_BUSY = 0x80 }; /* status */
enum { ATA_IDENTITY_WORDS = 256 };

enum { ATA_MOST_SECTORS = 128 }; /* in one task */

/* In microseconds. A disk that has spun down takes seconds to wake, but not to say what it is. */
enum { ATA_IDENTIFY_LIMIT = 1000000, ATA_COMMAND_LIMIT = 20000000 };

struct ata_identity {
    uint32_t sector_count;
    bool has_lba, has_lba48, promises_flush;
    uint16_t heads, track_sectors; /* without LBA */
};

struct ata_task {
    uint8_t command, count, device;
    uint8_t address[6]; /* the upper three only if it is extended */
    bool is_extended;
};

/* What a controller's driver makes of a task. After the last, the drive is not asked again. */
enum ata_outcome { ATA_DONE, ATA_ERROR, ATA_NOT_READY, ATA_TIMED_OUT };

/* A controller's driver puts this first in its own struct. */
struct ata_drive {
    struct disk disk;

    /* For that driver to set. The task's sectors go to `in` or come from `out`. */
    enum ata_outcome (*run)(struct ata_drive *drive, const struct ata_task *task, uint8_t *in,
                            const uint8_t *out);
    bool uses_dma;
    uint8_t cause; /* the error register, after ATA_ERROR */

    struct ata_identity identity;
    bool is_lost;
};

static inline uint32_t ata_time_limit(const struct ata_task *task)
{
    return task->command == ATA_IDENTIFY ? ATA_IDENTIFY_LIMIT : ATA_COMMAND_LIMIT;
}

/* Asks the drive what it is, and fills in `disk`. False for a CD drive, an empty place, or a disk
 * that we cannot address, such as one with larger sectors. */
bool ata_drive_start(struct ata_drive *drive);
