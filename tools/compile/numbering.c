/* An open hash table, kept less than half full. */
#include "tools/compile/numbering.h"

#include <string.h>

#include "base/hash.h"

enum { FIRST_CAPACITY = 64 };

struct numbering_slot {
    const void *key; /* NULL in a free slot */
    size_t size;
    uint32_t hash;
    int number;
};

static struct numbering_slot *find_slot(const struct numbering *numbering,
                                        const struct numbering_slot *wanted)
{
    for (uint32_t at = wanted->hash ^ wanted->hash >> 16;; at++) {
        struct numbering_slot *slot = &numbering->slots[at & (numbering->capacity - 1)];
        if (!slot->key || (slot->hash == wanted->hash && slot->size == wanted->size &&
                           memcmp(slot->key, wanted->key, wanted->size) == 0))
            return slot;
    }
}

static void grow(struct numbering *numbering)
{
    struct numbering old = *numbering;
    numbering->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    numbering->slots = calloc(numbering->capacity, sizeof *numbering->slots);
    memory_require(numbering->slots);
    for (int i = 0; i < old.capacity; i++) {
        if (old.slots[i].key)
            *find_slot(numbering, &old.slots[i]) = old.slots[i];
    }
    free(old.slots);
}

int numbering_of(struct numbering *numbering, struct obstack *keys, const void *key, size_t size)
{
    if (2 * numbering->count >= numbering->capacity)
        grow(numbering);
    struct numbering_slot wanted = {key, size, hash_bytes(key, size), numbering->count};
    struct numbering_slot *slot = find_slot(numbering, &wanted);
    if (!slot->key) {
        *slot = wanted;
        slot->key = obstack_copy(keys, key, size);
        numbering->count++;
    }
    return slot->number;
}

void numbering_release(struct numbering *numbering)
{
    free(numbering->slots);
    *numbering = (struct numbering){0};
}
