/* drivers/hardware.h on the machine itself. */
#include "drivers/hardware.h"

#include "base/platform.h"
#include "kernel/x86/paging.h"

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

void *hardware_map(uint64_t address, size_t size)
{
    return paging_map(address, size, PAGING_AS_FIRMWARE_SET);
}

uint64_t hardware_microseconds(void)
{
    return platform_microseconds();
}
