/* drivers/hardware.h on the host. A test plugs in its model of a device; ports with none float
 * high, as on a real bus. Each access, and each look at the clock, takes a microsecond of the
 * model's time. tests/support/pci_model.h puts a device on the PCI bus. */
#pragma once

#include "drivers/hardware.h"

enum { MODEL_MEMORY_SIZE = 4 << 20, MODEL_DMA_START = 2 << 20, MODEL_REGISTERS_SIZE = 1 << 16 };

/* Where the registers in memory are, for hardware_map: above 4 GiB, as UEFI likes to put them. */
#define MODEL_REGISTERS_ADDRESS 0xe000000000ull

struct hardware_model {
    uint32_t (*read)(uint16_t port);
    void (*write)(uint16_t port, uint32_t value);
    uint32_t (*read_register)(uint32_t offset);
    void (*write_register)(uint32_t offset, uint32_t value);
    int access_size;   /* in bytes, of the access that is being made */
    void (*run)(void); /* the device's own work: called at each look at the clock */
    uint64_t microseconds;
    size_t dma_used;
    _Alignas(4096) uint8_t memory[MODEL_MEMORY_SIZE]; /* a DMA address is an index into this */
};

/* Gives the one model, emptied. */
struct hardware_model *hardware_model_reset(void);
