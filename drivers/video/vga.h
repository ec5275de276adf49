/* The VGA's colour table, which every 8-bit mode looks through, and the planes of mode 12h. */
#pragma once

#include <stdint.h>

enum { VGA_MEMORY = 0xa0000, VGA_ALL_PLANES = 15 };

/* Channels run from 0 to 255; the hardware keeps the top six bits of each. */
void vga_set_colours(int first, int count, const uint8_t colours[][3]);

/* A write to video memory then goes to each plane whose bit is set. */
void vga_enable_planes(unsigned planes);
