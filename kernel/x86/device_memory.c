/* The part of drivers/hardware.h that goes through memory: registers, and what devices read and
 * write by themselves. All of RAM is mapped at its own address, and a PC keeps its caches in step
 * with its devices, so there is little to do. */
#include <string.h>

#include "base/platform.h"
#include "drivers/hardware.h"

#define REGISTER_ACCESS(bits)                                                                      \
    uint##bits##_t register_read##bits(const void *base, uint32_t offset)                          \
    {                                                                                              \
        return *(const volatile uint##bits##_t *)((const char *)base + offset);                    \
    }                                                                                              \
                                                                                                   \
    void register_write##bits(void *base, uint32_t offset, uint##bits##_t value)                   \
    {                                                                                              \
        *(volatile uint##bits##_t *)((char *)base + offset) = value;                               \
    }

REGISTER_ACCESS(8)
REGISTER_ACCESS(16)
REGISTER_ACCESS(32)

void *dma_allocate(size_t size, size_t alignment)
{
    char *block = platform_allocate(size + alignment - 1);
    return block ? memset(block + (-(uintptr_t)block & (alignment - 1)), 0, size) : NULL;
}

uint32_t dma_address(const volatile void *memory)
{
    return (uintptr_t)memory;
}
