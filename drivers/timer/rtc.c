/* Follows Motorola's MC146818A data sheet, "Registers". */
#include "drivers/timer/rtc.h"

#include "drivers/hardware.h"

enum { INDEX = 0x70, DATA = 0x71 };
enum { SECONDS = 0, RATES = 0x0a, CONTROL, FLAGS };
enum { RATE_MASK = 0x0f, RATE_1024_HERTZ = 6, PERIODIC_INTERRUPT = 0x40 };

static uint8_t get(uint8_t index)
{
    port_write8(INDEX, index);
    return port_read8(DATA);
}

static void change(uint8_t index, uint8_t mask, uint8_t bits)
{
    uint8_t value = get(index);
    if ((value & mask) == bits)
        return;
    port_write8(INDEX, index);
    port_write8(DATA, (uint8_t)((value & ~mask) | bits));
}

uint8_t rtc_second(void)
{
    return get(SECONDS);
}

void rtc_set_ringing(bool on)
{
    if (on) {
        change(RATES, RATE_MASK, RATE_1024_HERTZ);
        get(FLAGS); /* which clears them, and lowers the line */
    }
    change(CONTROL, PERIODIC_INTERRUPT, on ? PERIODIC_INTERRUPT : 0);
}
