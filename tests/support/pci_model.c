#include "tests/support/pci_model.h"

#include <assert.h>
#include <string.h>

#include "tests/support/hardware_model.h"

enum { ADDRESS_PORT = 0xcf8, DATA_PORT = 0xcfc, MOST_FUNCTIONS = 16 };
enum { CLASS_CODE = 9, HEADER_TYPE = 0x0e, MANY_FUNCTIONS = 0x80, FIRST_BAR = 0x10, WIDE_BAR = 4 };

static struct {
    uint32_t address;
    int count;
    int places[MOST_FUNCTIONS];
    uint8_t configurations[MOST_FUNCTIONS][256 + 3]; /* every read takes four bytes */
} model;

void pci_model_reset(void)
{
    memset(&model, 0, sizeof model);
}

void pci_model_place(uint8_t *configuration, int bar, uint64_t address)
{
    address |= WIDE_BAR;
    memcpy(&configuration[FIRST_BAR + 4 * bar], &address, sizeof address);
}

uint8_t *pci_model_add(int bus, int device, int function, uint32_t class_code, uint32_t identity)
{
    assert(model.count < MOST_FUNCTIONS);
    model.places[model.count] = bus << 8 | device << 3 | function;
    uint8_t *configuration = model.configurations[model.count++];
    memcpy(configuration, &identity, sizeof identity);
    memcpy(configuration + CLASS_CODE, &class_code, 3);
    configuration[HEADER_TYPE] = MANY_FUNCTIONS;
    pci_model_place(configuration, 0, MODEL_REGISTERS_ADDRESS);
    return configuration;
}

bool pci_model_owns(uint16_t port)
{
    return model.count && port >= ADDRESS_PORT && port < DATA_PORT + 4;
}

static uint8_t *selected(uint16_t port)
{
    for (int i = 0; i < model.count; i++)
        if (model.places[i] == (uint16_t)(model.address >> 8))
            return &model.configurations[i][(uint8_t)model.address + port - DATA_PORT];
    return NULL;
}

uint32_t pci_model_read(uint16_t port)
{
    uint32_t value = UINT32_MAX;
    if (port == ADDRESS_PORT)
        return model.address;
    const uint8_t *place = selected(port);
    if (place)
        memcpy(&value, place, sizeof value);
    return value;
}

void pci_model_write(uint16_t port, uint32_t value, int size)
{
    void *place = port == ADDRESS_PORT ? (void *)&model.address : selected(port);
    if (place)
        memcpy(place, &value, size);
}
