/* Follows Intel's 8254 data sheet: "Mode 2: Rate Generator", "Counter Latch Command". */
#include "drivers/timer/pit.h"

#include "drivers/hardware.h"

enum { CHANNEL_0 = 0x40, CONTROL = 0x43 };
enum { CONTROL_LATCH = 0x00, CONTROL_RATE_GENERATOR_BOTH_BYTES = 0x34 };

void pit_start(void)
{
    port_write8(CONTROL, CONTROL_RATE_GENERATOR_BOTH_BYTES);
    port_write8(CHANNEL_0, (uint8_t)PIT_PERIOD);
    port_write8(CHANNEL_0, (uint8_t)(PIT_PERIOD >> 8));
}

uint32_t pit_elapsed(void)
{
    port_write8(CONTROL, CONTROL_LATCH);
    uint32_t left = port_read8(CHANNEL_0);
    left |= (uint32_t)port_read8(CHANNEL_0) << 8;
    return (PIT_PERIOD - left) % PIT_PERIOD;
}

bool pit_counts(void)
{
    enum { TRIALS = 1000 };
    uint32_t first = pit_elapsed();
    for (int i = 0; i < TRIALS; i++)
        if (pit_elapsed() != first)
            return true;
    return false;
}
