#include "tests/support/hardware_model.h"

#include <assert.h>
#include <string.h>

#include "tests/support/pci_model.h"

static struct hardware_model model;
static const char register_window[MODEL_REGISTERS_SIZE]; /* only its addresses are used */

struct hardware_model *hardware_model_reset(void)
{
    pci_model_reset();
    return memset(&model, 0, sizeof model);
}

static void begin_access(int size)
{
    model.microseconds++;
    model.access_size = size;
}

static uint32_t register_offset(const void *base, uint32_t offset)
{
    uintptr_t distance = (uintptr_t)base + offset - (uintptr_t)register_window;
    assert(distance < MODEL_REGISTERS_SIZE);
    return (uint32_t)distance;
}

#define ACCESS(bits)                                                                               \
    uint##bits##_t port_read##bits(uint16_t port)                                                  \
    {                                                                                              \
        begin_access((bits) / 8);                                                                  \
        if (pci_model_owns(port))                                                                  \
            return (uint##bits##_t)pci_model_read(port);                                           \
        return (uint##bits##_t)(model.read ? model.read(port) : UINT32_MAX);                       \
    }                                                                                              \
                                                                                                   \
    void port_write##bits(uint16_t port, uint##bits##_t value)                                     \
    {                                                                                              \
        begin_access((bits) / 8);                                                                  \
        if (pci_model_owns(port))                                                                  \
            pci_model_write(port, value, (bits) / 8);                                              \
        else if (model.write)                                                                      \
            model.write(port, value);                                                              \
    }                                                                                              \
                                                                                                   \
    uint##bits##_t register_read##bits(const void *base, uint32_t offset)                          \
    {                                                                                              \
        begin_access((bits) / 8);                                                                  \
        return (uint##bits##_t)model.read_register(register_offset(base, offset));                 \
    }                                                                                              \
                                                                                                   \
    void register_write##bits(void *base, uint32_t offset, uint##bits##_t value)                   \
    {                                                                                              \
        begin_access((bits) / 8);                                                                  \
        model.write_register(register_offset(base, offset), value);                                \
    }

ACCESS(8)
ACCESS(16)
ACCESS(32)

void *hardware_map(uint64_t address, size_t size)
{
    if (address - MODEL_REGISTERS_ADDRESS < MODEL_REGISTERS_SIZE)
        return (void *)(register_window + (address - MODEL_REGISTERS_ADDRESS));
    bool in_reach = address <= MODEL_MEMORY_SIZE && size <= MODEL_MEMORY_SIZE - address;
    return in_reach ? model.memory + address : NULL;
}

void *dma_allocate(size_t size, size_t alignment)
{
    size_t start = (MODEL_DMA_START + model.dma_used + alignment - 1) & ~(alignment - 1);
    if (start + size > MODEL_MEMORY_SIZE)
        return NULL;
    model.dma_used = start + size - MODEL_DMA_START;
    return model.memory + start;
}

uint32_t dma_address(const volatile void *memory)
{
    uintptr_t address = (uintptr_t)memory - (uintptr_t)model.memory;
    assert(address >= MODEL_DMA_START && address <= MODEL_MEMORY_SIZE);
    return (uint32_t)address;
}

uint64_t hardware_microseconds(void)
{
    model.microseconds++;
    if (model.run)
        model.run();
    return model.microseconds;
}
