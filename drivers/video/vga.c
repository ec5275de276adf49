/* Follows IBM's VGA Technical Reference, "Video Digital-to-Analog Converter" and "Map Mask". */
#include "drivers/video/vga.h"

#include "drivers/hardware.h"

enum { DAC_WRITE_INDEX = 0x3c8, DAC_DATA = 0x3c9, DAC_BITS = 6 };
enum { SEQUENCER = 0x3c4, SEQUENCER_MAP_MASK = 2 };

void vga_set_colours(int first, int count, const uint8_t colours[][3])
{
    port_write8(DAC_WRITE_INDEX, (uint8_t)first);
    for (int i = 0; i < count; i++)
        for (int channel = 0; channel < 3; channel++)
            port_write8(DAC_DATA, colours[i][channel] >> (8 - DAC_BITS));
}

void vga_enable_planes(unsigned planes)
{
    port_write16(SEQUENCER, (uint16_t)(planes << 8 | SEQUENCER_MAP_MASK));
}
