/* Follows Motorola's MC146818A data sheet, "Time, Calendar, and Alarm Locations". */
#include "drivers/timer/rtc.h"

#include "drivers/hardware.h"

enum { INDEX = 0x70, DATA = 0x71, REGISTER_SECONDS = 0 };

uint8_t rtc_second(void)
{
    port_write8(INDEX, REGISTER_SECONDS);
    return port_read8(DATA);
}
