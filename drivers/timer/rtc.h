/* The battery-backed clock, as a last thing to measure a faster one against. */
#pragma once

#include <stdint.h>

/* Changes once a second, if there is a clock. */
uint8_t rtc_second(void);
