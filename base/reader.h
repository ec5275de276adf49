/* Reads little-endian values out of bytes that cannot be trusted. A read past the end gives zeros
 * and sets `overrun`, so a parser may read a whole record and check once. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct bytes {
    const uint8_t *data;
    size_t size;
};

static inline bool bytes_start_with(struct bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

struct reader {
    struct bytes bytes;
    size_t position;
    bool overrun;
};

static inline struct reader reader_at(struct bytes bytes, size_t position)
{
    bool outside = position > bytes.size;
    return (struct reader){bytes, outside ? bytes.size : position, outside};
}

static inline size_t reader_left(const struct reader *reader)
{
    return reader->bytes.size - reader->position;
}

/* The next `size` bytes, or NULL if there are fewer. */
static inline const uint8_t *reader_take(struct reader *reader, size_t size)
{
    if (size > reader_left(reader)) {
        reader->position = reader->bytes.size;
        reader->overrun = true;
        return NULL;
    }
    reader->position += size;
    return reader->bytes.data + reader->position - size;
}

static inline uint8_t reader_u8(struct reader *reader)
{
    const uint8_t *p = reader_take(reader, 1);
    return p ? p[0] : 0;
}

static inline uint16_t reader_u16(struct reader *reader)
{
    const uint8_t *p = reader_take(reader, 2);
    return p ? (uint16_t)(p[0] | p[1] << 8) : 0;
}

static inline uint32_t reader_u32(struct reader *reader)
{
    const uint8_t *p = reader_take(reader, 4);
    return p ? p[0] | p[1] << 8 | p[2] << 16 | (uint32_t)p[3] << 24 : 0;
}

static inline int16_t reader_i16(struct reader *reader)
{
    return (int16_t)reader_u16(reader);
}

static inline int32_t reader_i32(struct reader *reader)
{
    return (int32_t)reader_u32(reader);
}
