/* Numbers keys in the order that they are first seen. */
#pragma once

#include "tools/compile/memory.h"

/* A zeroed struct is empty. */
struct numbering {
    struct numbering_slot *slots;
    int count, capacity;
};

/* The key is compared byte by byte, so it must have no padding. A new one is copied to `keys`. */
int numbering_of(struct numbering *numbering, struct obstack *keys, const void *key, size_t size);
void numbering_release(struct numbering *numbering);
