/* The allocator, over any number of separate regions. A zeroed heap has none yet. */
#pragma once

#include <stddef.h>

enum { HEAP_ALIGNMENT = 64, HEAP_BINS = 32 };

struct heap {
    struct heap_block *bins[HEAP_BINS]; /* bin N lists the free blocks of 2^N bytes and up */
    size_t free_bytes;
};

void heap_add_region(struct heap *heap, void *start, size_t size);

/* NULL if no free block is large enough. */
void *heap_allocate(struct heap *heap, size_t size);

/* Accepts NULL. Panics if the block is already free or its header was overwritten. */
void heap_free(struct heap *heap, void *memory);
