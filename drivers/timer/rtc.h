/* The battery-backed clock: an alarm, and a last thing to measure a faster clock against. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { RTC_IRQ = 8 };

/* Changes once a second, if there is a clock. */
uint8_t rtc_second(void);

/* Once turned on, it raises its IRQ within a millisecond, and not again until turned on anew. */
void rtc_set_ringing(bool on);
