#include "tests/support/hardware_model.h"

#include <string.h>

static struct hardware_model model;

struct hardware_model *hardware_model_reset(void)
{
    return memset(&model, 0, sizeof model);
}

uint32_t port_read32(uint16_t port)
{
    model.microseconds++;
    return model.read ? model.read(port) : UINT32_MAX;
}

uint16_t port_read16(uint16_t port)
{
    return (uint16_t)port_read32(port);
}

uint8_t port_read8(uint16_t port)
{
    return (uint8_t)port_read32(port);
}

void port_write32(uint16_t port, uint32_t value)
{
    model.microseconds++;
    if (model.write)
        model.write(port, value);
}

void port_write16(uint16_t port, uint16_t value)
{
    port_write32(port, value);
}

void port_write8(uint16_t port, uint8_t value)
{
    port_write32(port, value);
}

void *hardware_map(uint64_t address, size_t size)
{
    bool in_reach = address <= MODEL_MEMORY_SIZE && size <= MODEL_MEMORY_SIZE - address;
    return in_reach ? model.memory + address : NULL;
}

uint64_t hardware_microseconds(void)
{
    return model.microseconds;
}
