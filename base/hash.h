/* FNV-1a: a quick hash for tables and for telling a damaged file. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START 0x811c9dc5u

/* Carries a hash on over one more value. */
static inline uint32_t hash_add(uint32_t hash, uint32_t value)
{
    const uint32_t prime = 0x01000193;
    return (hash ^ value) * prime;
}

static inline uint32_t hash_bytes(const void *data, size_t size)
{
    uint32_t hash = HASH_START;
    for (size_t i = 0; i < size; i++)
        hash = hash_add(hash, ((const uint8_t *)data)[i]);
    return hash;
}
