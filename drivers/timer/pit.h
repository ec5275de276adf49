/* Channel 0 of the 8254 interval timer, which counts down and raises IRQ 0 as it starts again. It
 * keeps the period of 55 ms that a BIOS counts its delays by. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PIT_HERTZ = 1193182, PIT_IRQ = 0, PIT_PERIOD = 65536 };

void pit_start(void);

/* How many counts of the present period have passed. Must not be interrupted. */
uint32_t pit_elapsed(void);

/* Whether it is there and runs, once started. Recent chipsets stop its clock to save power. */
bool pit_counts(void);
