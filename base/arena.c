#include "base/arena.h"

#include <stdint.h>
#include <string.h>

#include "base/platform.h"

enum { ALIGNMENT = 16, BLOCK_BYTES = 32 * 1024 };

struct arena_block {
    struct arena_block *older;
    _Alignas(ALIGNMENT) char bytes[];
};

static char *add_block(struct arena *arena, size_t bytes)
{
    struct arena_block *block = platform_allocate(sizeof *block + bytes);
    if (!block)
        return NULL;
    block->older = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_take(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX - BLOCK_BYTES)
        return NULL;
    bytes = bytes ? (bytes + ALIGNMENT - 1) & -(size_t)ALIGNMENT : ALIGNMENT;

    if (bytes > arena->left) {
        /* A large request gets a block of its own, so that the current one is not abandoned. */
        bool alone = bytes > BLOCK_BYTES / 4;
        char *fresh = add_block(arena, alone ? bytes : BLOCK_BYTES);
        if (!fresh)
            return NULL;
        if (alone)
            return memset(fresh, 0, bytes);
        arena->next = fresh;
        arena->left = BLOCK_BYTES;
    }
    arena->next += bytes;
    arena->left -= bytes;
    return memset(arena->next - bytes, 0, bytes);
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
    while (block) {
        struct arena_block *older = block->older;
        platform_free(block);
        block = older;
    }
}
