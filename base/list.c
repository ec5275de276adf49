#include "base/list.h"

#include <stdint.h>
#include <string.h>

#include "base/platform.h"

bool list_grow(void *items_field, int *capacity, int count, int more, size_t size)
{
    uint64_t wanted = (uint64_t)count + (uint64_t)more + (uint64_t)count / 2 + 16;
    void *old, *fresh = wanted * size > INT32_MAX ? NULL : platform_allocate(wanted * size);
    if (!fresh)
        return false;
    memcpy(&old, items_field, sizeof old);
    if (count)
        memcpy(fresh, old, count * size);
    platform_free(old);
    memcpy(items_field, &fresh, sizeof fresh);
    *capacity = (int)wanted;
    return true;
}

void list_free(void *items)
{
    platform_free(items);
}
