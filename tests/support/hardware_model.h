/* drivers/hardware.h on the host. A test plugs in its model of a device; ports with none float
 * high, as on a real bus. Each access takes a microsecond of the model's time. */
#pragma once

#include "drivers/hardware.h"

enum { MODEL_MEMORY_SIZE = 2 << 20 };

struct hardware_model {
    uint32_t (*read)(uint16_t port);
    void (*write)(uint16_t port, uint32_t value);
    uint64_t microseconds;
    uint8_t memory[MODEL_MEMORY_SIZE];
};

/* Gives the one model, emptied. */
struct hardware_model *hardware_model_reset(void);
