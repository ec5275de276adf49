/* All that a driver asks of the machine. The kernel implements it with the processor's own
 * instructions; a test implements it with a model of the device, and runs the driver on the host.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

uint8_t port_read8(uint16_t port);
uint16_t port_read16(uint16_t port);
uint32_t port_read32(uint16_t port);
void port_write8(uint16_t port, uint8_t value);
void port_write16(uint16_t port, uint16_t value);
void port_write32(uint16_t port, uint32_t value);

/* A pointer to physical memory, valid for ever, or NULL if the range is out of reach. */
void *hardware_map(uint64_t address, size_t size);

/* Never goes back. */
uint64_t hardware_microseconds(void);

/* Waits until the bits under `mask` read as `wanted`. Returns false once the time is up. */
static inline bool port_wait(uint16_t port, uint8_t mask, uint8_t wanted, uint32_t microseconds)
{
    /* The reads are counted too, since the clock may stand still while interrupts are off. No
     * legacy port answers more than a few times in a microsecond, nor an emulated one this often.
     */
    enum { READS_PER_MICROSECOND = 16 };
    if ((port_read8(port) & mask) == wanted)
        return true;
    uint64_t deadline = hardware_microseconds() + microseconds;
    for (uint32_t reads = 0; reads / READS_PER_MICROSECOND < microseconds; reads++) {
        bool late = hardware_microseconds() > deadline;
        if ((port_read8(port) & mask) == wanted)
            return true;
        if (late)
            break;
    }
    return false;
}
