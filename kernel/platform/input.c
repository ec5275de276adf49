/* Keyboards and mice: the PS/2 ones here, and then those on USB. */
#include "base/platform.h"
#include "base/report.h"
#include "drivers/input/ps2.h"
#include "kernel/bios.h"
#include "kernel/platform/services.h"
#include "kernel/platform/usb.h"
#include "kernel/x86/interrupts.h"

static struct input_queue queue;
static struct ps2 ps2;

static void receive(void)
{
    ps2_receive(&ps2, &queue);
}

void input_start(void)
{
    ps2_start(&ps2);
    if (ps2.present)
        interrupts_attach(PS2_KEYBOARD_IRQ, receive);
    if (ps2.has_mouse)
        interrupts_attach(PS2_MOUSE_IRQ, receive);
    report_add("input", "%s%s%s", ps2.present ? "PS/2 keyboard" : "no PS/2 controller",
               ps2.has_mouse ? ", mouse" : "", ps2.mouse.has_wheel ? " with wheel" : "");
}

bool platform_next_input(struct input *input)
{
    bios_rest_floppy(); /* every frame comes by here, however busy */
    bool enabled = interrupts_hold();
    receive(); /* a byte whose interrupt was missed would block all that follow */
    bool taken = input_queue_take(&queue, input);
    interrupts_restore(enabled);
    return taken || usb_next_input(input);
}
