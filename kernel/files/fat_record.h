/* The 32-byte records that make up a FAT folder (Microsoft's FAT Specification, sections 6 and 7).
 * A file has one of its own, which starts with its short name, and may have a long name. */
#pragma once

#include <stdint.h>

enum {
    RECORD_SIZE = 32,
    STEM_SIZE = 8,
    EXTENSION_SIZE = 3,
    SHORT_NAME_SIZE = 11,
    PIECE_UNITS = 13
};
enum { AT_ATTRIBUTES = 11, AT_CASE, AT_CHECKSUM, AT_CLUSTER_HIGH = 20, AT_CLUSTER_LOW = 26 };
enum { AT_DATE = 24, AT_SIZE = 28 };
enum { MARK_END = 0x00, MARK_DELETED = 0xe5, MARK_LAST_PIECE = 0x40 };
enum { IS_READ_ONLY = 0x01, IS_HIDDEN = 0x02, IS_LABEL = 0x08, IS_FOLDER = 0x10, IS_NEW = 0x20 };
enum { IS_PIECE = 0x0f, ATTRIBUTE_MASK = 0x3f };

/* What ties the pieces to their file. */
static inline uint8_t fat_record_checksum(const uint8_t *short_name)
{
    uint8_t sum = 0;
    for (int i = 0; i < SHORT_NAME_SIZE; i++)
        sum = (uint8_t)((sum << 7 | sum >> 1) + short_name[i]);
    return sum;
}

/* Where a piece keeps each of its UTF-16 units. */
static inline int fat_record_unit_place(int unit)
{
    static const uint8_t places[PIECE_UNITS] = {1, 3, 5, 7, 9, 14, 16, 18, 20, 22, 24, 28, 30};
    return places[unit];
}

/* Gives a file's own record a long name in ASCII, in the fat_record_pieces(name) records before. */
void fat_record_put_name(uint8_t *record, const char *name);
int fat_record_pieces(const char *name);

/* The stem is the number in hexadecimal, and the extension is taken from the long name. */
void fat_record_short_name(uint8_t short_name[SHORT_NAME_SIZE], uint32_t number, const char *name);

/* Makes a nameless, empty record of a file that starts at that cluster. */
void fat_record_start(uint8_t *record, uint32_t cluster);
