/* Memory that is given back one allocation at a time, with platform_free. */
#pragma once

#include <string.h>

#include "base/platform.h"

/* As platform_allocate, but zeroed. */
static inline void *memory_zeroed(size_t size)
{
    void *memory = platform_allocate(size);
    return memory ? memset(memory, 0, size) : NULL;
}
