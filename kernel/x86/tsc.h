/* The rate of the time-stamp counter, measured against a clock whose rate is known. */
#pragma once

#include <stdint.h>

/* Takes 10 ms. */
uint64_t tsc_hertz_by_acpi(uint16_t timer_port);

/* Takes up to two seconds. Zero if the real-time clock does not run. */
uint64_t tsc_hertz_by_rtc(void);
