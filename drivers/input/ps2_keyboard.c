/* The codes are those of Microsoft's Keyboard Scan Code Specification, revision 1.3a. */
#include "drivers/input/ps2_keyboard.h"

enum { CODES = 0x80, RELEASED = 0x80, PREFIX_EXTENDED = 0xe0, PREFIX_PAUSE = 0xe1 };

#define F(number)   (KEY_F1 + (number)-1)
#define PAD(number) (KEY_NUMPAD_0 + (number))

/* clang-format off */
static const uint8_t plain_keys[CODES] = {
    [0x01] = KEY_ESCAPE, '1', '2', '3', '4', '5', '6', '7', '8', '9', '0', '-', '=', KEY_BACKSPACE,
    [0x0f] = KEY_TAB, 'q', 'w', 'e', 'r', 't', 'y', 'u', 'i', 'o', 'p', '[', ']', KEY_ENTER,
    [0x1d] = KEY_CONTROL, 'a', 's', 'd', 'f', 'g', 'h', 'j', 'k', 'l', ';', '\'', '`',
    [0x2a] = KEY_SHIFT, '\\', 'z', 'x', 'c', 'v', 'b', 'n', 'm', ',', '.', '/', KEY_SHIFT,
    [0x37] = KEY_NUMPAD_STAR, KEY_ALT, KEY_SPACE, KEY_CAPS_LOCK,
    [0x3b] = F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8), F(9), F(10),
    [0x45] = KEY_NUM_LOCK, KEY_SCROLL_LOCK,
    [0x47] = PAD(7), PAD(8), PAD(9), KEY_NUMPAD_MINUS,
    [0x4b] = PAD(4), PAD(5), PAD(6), KEY_NUMPAD_PLUS,
    [0x4f] = PAD(1), PAD(2), PAD(3), PAD(0), KEY_NUMPAD_POINT,
    [0x54] = KEY_PRINT_SCREEN,
    [0x56] = '\\', F(11), F(12),
};

/* The pretended shifts that surround some of these, E0 2A and E0 36, are left out. */
static const uint8_t extended_keys[CODES] = {
    [0x1c] = KEY_ENTER, KEY_CONTROL,
    [0x35] = KEY_NUMPAD_SLASH,
    [0x37] = KEY_PRINT_SCREEN, KEY_ALT,
    [0x46] = KEY_PAUSE, KEY_HOME, KEY_UP, KEY_PAGE_UP,
    [0x4b] = KEY_LEFT,
    [0x4d] = KEY_RIGHT,
    [0x4f] = KEY_END, KEY_DOWN, KEY_PAGE_DOWN, KEY_INSERT, KEY_DELETE,
    [0x5b] = KEY_LEFT_WINDOWS, KEY_RIGHT_WINDOWS, KEY_APPS,
};
/* clang-format on */

void ps2_keyboard_decode(struct ps2_keyboard *keyboard, uint8_t byte, struct input_queue *queue)
{
    bool pressed = !(byte & RELEASED);
    if (byte == PREFIX_PAUSE) { /* E1 1D 45 presses it and E1 9D C5 releases it */
        keyboard->pause_bytes_left = 2;
    } else if (keyboard->pause_bytes_left > 0) {
        if (--keyboard->pause_bytes_left == 0)
            input_queue_key(queue, KEY_PAUSE, pressed);
    } else if (byte != PREFIX_EXTENDED) {
        const uint8_t *keys = keyboard->extended ? extended_keys : plain_keys;
        input_queue_key(queue, keys[byte % CODES], pressed);
    }
    keyboard->extended = byte == PREFIX_EXTENDED;
}
