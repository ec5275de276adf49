/* Follows Intel's 8254 data sheet: "Mode 3: Square Wave Mode". */
#include "drivers/sound/speaker.h"

#include "base/numbers.h"
#include "drivers/hardware.h"
#include "drivers/timer/pit.h"

enum { CHANNEL_2 = 0x42, CONTROL = 0x43, CONTROL_SQUARE_WAVE_BOTH_BYTES = 0xb6 };
enum { SYSTEM_PORT = 0x61, GATE_AND_SPEAKER = 0x03, OTHER_WRITABLE_BITS = 0x0c };

void speaker_sound(int hertz)
{
    if (hertz > 0) {
        int period = int_min(PIT_HERTZ / hertz, UINT16_MAX);
        port_write8(CONTROL, CONTROL_SQUARE_WAVE_BOTH_BYTES);
        port_write8(CHANNEL_2, (uint8_t)period);
        port_write8(CHANNEL_2, (uint8_t)(period >> 8));
    }
    int others = port_read8(SYSTEM_PORT) & OTHER_WRITABLE_BITS;
    port_write8(SYSTEM_PORT, (uint8_t)(hertz > 0 ? others | GATE_AND_SPEAKER : others));
}
