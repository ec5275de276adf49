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

/* False for a disk that we cannot address, such as one with larger sectors. */
bool ata_identity_parse(struct ata_identity *identity, const uint16_t words[ATA_IDENTITY_WORDS]);

/* For 1 to 255 sectors, by the oldest addressing that reaches them. */
struct ata_task ata_task_for(const struct ata_identity *identity, uint32_t first, uint8_t count,
                             enum ata_command command, enum ata_command extended);
