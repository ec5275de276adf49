/* The 8042 controller, with a keyboard on its first port and perhaps a mouse on its second. */
#pragma once

#include "drivers/input/ps2_keyboard.h"
#include "drivers/input/ps2_mouse.h"

enum { PS2_KEYBOARD_IRQ = 1, PS2_MOUSE_IRQ = 12 };

struct ps2 {
    bool present, has_mouse;
    struct ps2_keyboard keyboard;
    struct ps2_mouse mouse;
};

/* Call it while both IRQs are masked. */
void ps2_start(struct ps2 *ps2);

/* Decodes whatever has arrived. Call it on either interrupt, or at any other time. */
void ps2_receive(struct ps2 *ps2, struct input_queue *queue);
