#include "drivers/input/ps2_mouse.h"

#include "base/numbers.h"

enum { FLAGS, RIGHTWARD, UPWARD, WHEEL };

enum {
    FLAG_ALWAYS_SET = 0x08,
    FLAG_LEFTWARD = 0x10,
    FLAG_DOWNWARD = 0x20,
    FLAG_OVERFLOWS = 0xc0,
};

/* In the order of their bits in the flags. */
static const enum key button_keys[] = {KEY_MOUSE_LEFT, KEY_MOUSE_RIGHT, KEY_MOUSE_MIDDLE};

static int nine_bits(uint8_t low, bool negative)
{
    return negative ? low - 256 : low;
}

static void report(struct ps2_mouse *mouse, struct input_queue *queue)
{
    uint8_t flags = mouse->packet[FLAGS];
    if (!(flags & FLAG_OVERFLOWS))
        input_queue_motion(queue, nine_bits(mouse->packet[RIGHTWARD], flags & FLAG_LEFTWARD),
                           -nine_bits(mouse->packet[UPWARD], flags & FLAG_DOWNWARD));

    for (int i = 0; i < COUNT_OF(button_keys); i++)
        if ((flags ^ mouse->buttons) & 1 << i)
            input_queue_key(queue, button_keys[i], flags & 1 << i);
    mouse->buttons = flags;

    input_queue_wheel(queue, -nine_bits(mouse->packet[WHEEL], mouse->packet[WHEEL] > INT8_MAX));
}

void ps2_mouse_decode(struct ps2_mouse *mouse, uint8_t byte, struct input_queue *queue)
{
    if (mouse->count == 0 && !(byte & FLAG_ALWAYS_SET))
        return; /* a byte was lost: wait for something that can begin a packet */
    mouse->packet[mouse->count++] = byte;
    if (mouse->count > (mouse->has_wheel ? WHEEL : UPWARD)) {
        mouse->count = 0;
        report(mouse, queue);
    }
}
