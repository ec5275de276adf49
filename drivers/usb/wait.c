#include "drivers/hardware.h"
#include "drivers/task.h"
#include "drivers/usb/bus.h"

struct usb_wait usb_wait_for(struct usb *usb, uint32_t microseconds)
{
    return (struct usb_wait){.usb = usb, .deadline = hardware_microseconds() + microseconds};
}

/* Most waits are over within a frame of the bus, so the task spins until its turn is up. */
bool usb_waiting(struct usb_wait *wait)
{
    if (wait->late)
        return false;
    if (wait->usb->in_task && hardware_microseconds() > wait->usb->turn_ends)
        task_yield(wait->usb->task);
    wait->late = hardware_microseconds() > wait->deadline;
    return true;
}

void usb_pause(struct usb *usb, uint32_t microseconds)
{
    for (uint64_t end = hardware_microseconds() + microseconds; hardware_microseconds() <= end;)
        if (usb->in_task && end > usb->turn_ends)
            task_yield(usb->task);
}

bool usb_await_bits(struct usb *usb, const void *registers, uint32_t offset, uint32_t mask,
                    uint32_t wanted, uint32_t microseconds)
{
    for (struct usb_wait wait = usb_wait_for(usb, microseconds); usb_waiting(&wait);)
        if ((register_read32(registers, offset) & mask) == wanted)
            return true;
    return false;
}
