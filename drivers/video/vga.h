/* The VGA's colour table, which every 8-bit mode looks through. The loader sets the mode. */
#pragma once

#include <stdint.h>

/* Channels run from 0 to 255; the hardware keeps the top six bits of each. */
void vga_set_colours(int first, int count, const uint8_t colours[][3]);
