/* The memory of base/platform.h, counted and capped, and a stand-in for base/arena.c in which each
 * request is an allocation of its own: ASan then sees its ends, and each can be made to fail. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"

enum { CAP = 64 << 20, ALIGNMENT = 64 };

static struct {
    size_t in_use;
    int allocations, failing;
    bool for_good;
} heap;

void fuzz_memory_fail_at(int allocation, bool for_good)
{
    heap.allocations = 0;
    heap.failing = allocation;
    heap.for_good = for_good;
}

int fuzz_memory_allocations(void)
{
    return heap.allocations;
}

size_t fuzz_memory_in_use(void)
{
    return heap.in_use;
}

void *platform_allocate(size_t size)
{
    int number = heap.allocations++;
    bool fails = heap.for_good ? number >= heap.failing : number == heap.failing;
    void *block;
    if (fails || size >= CAP - heap.in_use || posix_memalign(&block, ALIGNMENT, size) != 0)
        return NULL;
    heap.in_use += malloc_usable_size(block);
    return block;
}

void platform_free(void *memory)
{
    heap.in_use -= malloc_usable_size(memory);
    free(memory);
}

/* A machine that is going to run short says so, and its caches are small. */
size_t platform_memory_left(void)
{
    return heap.for_good ? 0 : CAP - heap.in_use;
}

void platform_explain_shortage(struct error *error)
{
    (void)error;
}

struct arena_block {
    struct arena_block *older;
    _Alignas(16) char bytes[];
};

void *arena_take(struct arena *arena, size_t count, size_t size)
{
    if (size && count > CAP / size)
        return NULL;
    struct arena_block *block = platform_allocate(sizeof *block + count * size);
    if (!block)
        return NULL;
    block->older = arena->blocks;
    arena->blocks = block;
    return memset(block->bytes, 0, count * size);
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void arena_release(struct arena *arena)
{
    struct arena_block *block = arena->blocks;
    *arena = (struct arena){0};
    for (struct arena_block *older; block; block = older) {
        older = block->older;
        platform_free(block);
    }
}
