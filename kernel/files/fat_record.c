#include "kernel/files/fat_record.h"

#include <string.h>

#include "base/text.h"

enum { UNUSED_UNIT = 0xffff };

int fat_record_pieces(const char *name)
{
    return ((int)strlen(name) + PIECE_UNITS - 1) / PIECE_UNITS;
}

void fat_record_put_name(uint8_t *record, const char *name)
{
    int pieces = fat_record_pieces(name), length = (int)strlen(name);
    for (int number = 1; number <= pieces; number++) {
        uint8_t *piece = memset(record - number * RECORD_SIZE, 0, RECORD_SIZE);
        piece[0] = number | (number == pieces ? MARK_LAST_PIECE : 0);
        piece[AT_ATTRIBUTES] = IS_PIECE;
        piece[AT_CHECKSUM] = fat_record_checksum(record);
        for (int i = 0, at = (number - 1) * PIECE_UNITS; i < PIECE_UNITS; i++, at++) {
            uint16_t unit = at <= length ? (uint8_t)name[at] : UNUSED_UNIT;
            memcpy(piece + fat_record_unit_place(i), &unit, sizeof unit);
        }
    }
}

void fat_record_short_name(uint8_t short_name[SHORT_NAME_SIZE], uint32_t number, const char *name)
{
    const char *dot = strrchr(name, '.');
    char text[SHORT_NAME_SIZE + 1];
    text_format(text, sizeof text, "%08X%-3.3s", number, dot ? dot + 1 : "");
    for (int i = 0; i < SHORT_NAME_SIZE; i++)
        short_name[i] = strchr("+,;=[]", text[i]) ? '_' : text_upper(text[i]);
}

void fat_record_start(uint8_t *record, uint32_t cluster)
{
    const uint16_t first_day = 1 << 5 | 1, high = cluster >> 16, low = (uint16_t)cluster;
    memset(record, 0, RECORD_SIZE);
    memcpy(record + AT_DATE, &first_day, sizeof first_day);
    memcpy(record + AT_CLUSTER_HIGH, &high, sizeof high);
    memcpy(record + AT_CLUSTER_LOW, &low, sizeof low);
}
