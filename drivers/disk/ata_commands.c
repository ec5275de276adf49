#include "drivers/disk/ata_commands.h"

/* Words of IDENTIFY DEVICE (section 6.17), and their bits. */
enum { CYLINDERS = 1, HEADS = 3, TRACK_SECTORS = 6, CAPABILITIES = 49, VALIDITY = 53 };
enum { CYLINDERS_NOW = 54, HEADS_NOW, TRACK_SECTORS_NOW, LBA28_COUNT = 60, COMMAND_SETS = 83 };
enum { LBA48_COUNT = 100, SECTOR_SIZES = 106 };
enum { HAS_LBA = 1 << 9, GEOMETRY_IS_SET = 1, HAS_LBA48 = 1 << 10, HAS_FLUSH = 1 << 12 };
enum { HAS_LONG_SECTORS = 1 << 12 };

enum { MOST_HEADS = 16, MOST_TRACK_SECTORS = 255, LBA28_LIMIT = 0x0fffffff, DEVICE_LBA = 0x40 };

/* A word that came with a later standard starts with the bits 01 if the disk knows of it. */
static uint16_t if_valid(uint16_t word)
{
    return word >> 14 == 1 ? word : 0;
}

static uint32_t pair(const uint16_t *words)
{
    return words[0] | (uint32_t)words[1] << 16;
}

bool ata_identity_parse(struct ata_identity *identity, const uint16_t words[ATA_IDENTITY_WORDS])
{
    /* The BIOS may have given the disk another geometry, which we keep for its sake. */
    bool is_set = words[VALIDITY] & GEOMETRY_IS_SET;
    *identity = (struct ata_identity){
        .has_lba = words[CAPABILITIES] & HAS_LBA,
        .has_lba48 = if_valid(words[COMMAND_SETS]) & HAS_LBA48,
        .promises_flush = if_valid(words[COMMAND_SETS]) & HAS_FLUSH,
        .heads = words[is_set ? HEADS_NOW : HEADS],
        .track_sectors = words[is_set ? TRACK_SECTORS_NOW : TRACK_SECTORS],
    };
    if (identity->has_lba && identity->has_lba48)
        identity->sector_count =
            pair(words + LBA48_COUNT + 2) ? UINT32_MAX : pair(words + LBA48_COUNT);
    else if (identity->has_lba && pair(words + LBA28_COUNT) <= LBA28_LIMIT)
        identity->sector_count = pair(words + LBA28_COUNT);
    else if (!identity->has_lba && identity->heads <= MOST_HEADS &&
             identity->track_sectors <= MOST_TRACK_SECTORS)
        identity->sector_count = (uint32_t)words[is_set ? CYLINDERS_NOW : CYLINDERS] *
                                 identity->heads * identity->track_sectors;
    return identity->sector_count > 0 && !(if_valid(words[SECTOR_SIZES]) & HAS_LONG_SECTORS);
}

struct ata_task ata_task_for(const struct ata_identity *identity, uint32_t first, uint8_t count,
                             enum ata_command command, enum ata_command extended)
{
    if (!identity->has_lba) {
        uint32_t track = first / identity->track_sectors, cylinder = track / identity->heads;
        uint8_t sector = first % identity->track_sectors + 1;
        return (struct ata_task){
            command, count, track % identity->heads, {sector, cylinder, cylinder >> 8}, false};
    }
    if (first + count <= LBA28_LIMIT)
        return (struct ata_task){
            command, count, DEVICE_LBA | first >> 24, {first, first >> 8, first >> 16}, false};
    return (struct ata_task){
        extended, count, DEVICE_LBA, {first, first >> 8, first >> 16, first >> 24}, true};
}
