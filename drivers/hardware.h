/* All that a driver asks of the machine. The kernel implements it with the processor's own
 * instructions; a test implements it with a model of the device, to run the driver on the host. */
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

/* Registers in memory, at `offset` bytes from a `base` that hardware_map gave. */
uint8_t register_read8(const void *base, uint32_t offset);
uint16_t register_read16(const void *base, uint32_t offset);
uint32_t register_read32(const void *base, uint32_t offset);
void register_write8(void *base, uint32_t offset, uint8_t value);
void register_write16(void *base, uint32_t offset, uint16_t value);
void register_write32(void *base, uint32_t offset, uint32_t value);

/* Memory that a device may read and write: zeroed, below 4 GiB and kept for ever. `alignment` is a
 * power of two. NULL if there is none. */
void *dma_allocate(size_t size, size_t alignment);

/* The address by which a device knows a byte of that memory, and of no other. */
uint32_t dma_address(const volatile void *memory);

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

/* The same for a register in memory. */
static inline bool register_wait(const void *base, uint32_t offset, uint32_t mask, uint32_t wanted,
                                 uint32_t microseconds)
{
    uint64_t deadline = hardware_microseconds() + microseconds;
    for (bool late = false; !late;) {
        late = hardware_microseconds() > deadline;
        if ((register_read32(base, offset) & mask) == wanted)
            return true;
    }
    return false;
}

static inline void hardware_pause(uint32_t microseconds)
{
    uint64_t end = hardware_microseconds() + microseconds;
    while (hardware_microseconds() <= end)
        continue;
}
