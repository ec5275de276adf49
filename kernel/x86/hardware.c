/* drivers/hardware.h on the machine itself. */
#include "drivers/hardware.h"

#include "base/platform.h"

#define PORT_ACCESS(bits)                                                                          \
    uint##bits##_t port_read##bits(uint16_t port)                                                  \
    {                                                                                              \
        uint##bits##_t value;                                                                      \
        __asm__ volatile("in %1, %0" : "=a"(value) : "d"(port));                                   \
        return value;                                                                              \
    }                                                                                              \
                                                                                                   \
    void port_write##bits(uint16_t port, uint##bits##_t value)                                     \
    {                                                                                              \
        __asm__ volatile("out %0, %1" : : "a"(value), "d"(port));                                  \
    }

PORT_ACCESS(8)
PORT_ACCESS(16)
PORT_ACCESS(32)

/* Paging is off, so the first 4 GiB are in reach and the rest is not. */
void *hardware_map(uint64_t address, size_t size)
{
    bool in_reach = address <= UINTPTR_MAX && size - 1 <= UINTPTR_MAX - address;
    return in_reach ? (void *)(uintptr_t)address : NULL;
}

uint64_t hardware_microseconds(void)
{
    return platform_microseconds();
}
