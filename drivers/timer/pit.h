/* Channel 0 of the 8254 interval timer, which counts down and raises IRQ 0 as it starts again. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PIT_HERTZ = 1193182, PIT_IRQ = 0, PIT_LONGEST_PERIOD = 65536 };

/* Begins the first period of that many counts. */
void pit_start(uint32_t period);

/* How many counts of the present period have passed. Must not be interrupted. */
uint32_t pit_elapsed(uint32_t period);

/* Whether it is there and runs, once started. Recent chipsets stop its clock to save power. */
bool pit_counts(uint32_t period);
