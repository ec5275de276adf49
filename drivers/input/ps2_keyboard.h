/* Decodes scan code set 1, which the 8042 makes of whatever a PS/2 keyboard sends. */
#pragma once

#include "drivers/input/queue.h"

/* Starts zeroed. */
struct ps2_keyboard {
    bool extended;
    int pause_bytes_left;
};

void ps2_keyboard_decode(struct ps2_keyboard *keyboard, uint8_t byte, struct input_queue *queue);
