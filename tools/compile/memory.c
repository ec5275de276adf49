#include "tools/compile/memory.h"

#include <string.h>

#include "world/polygon/file.h"

void memory_require(bool enough)
{
    if (!enough) {
        log_line("sector0: there is not enough memory to compile this map");
        exit(EXIT_FAILURE);
    }
}

void memory_start(struct obstack *stack)
{
    enum { CHUNK_SIZE = 100 << 10 };
    obstack_begin(stack, CHUNK_SIZE);
}

void *memory_mark(struct obstack *stack)
{
    return obstack_alloc(stack, 1);
}

void memory_release(struct obstack *stack, void *mark)
{
    obstack_free(stack, mark);
}

void *memory_take(struct obstack *stack, size_t count, size_t size)
{
    memory_require(count <= INT32_MAX / size);
    return memset(obstack_alloc(stack, count * size), 0, count * size);
}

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
    numbering->capacity = old.capacity ? 2 * old.capacity : 64;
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
    struct numbering_slot wanted = {key, size, polygon_checksum((struct bytes){key, size}),
                                    numbering->count};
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
