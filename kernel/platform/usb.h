/* USB in the running kernel. Taking the controllers ends whatever the firmware did with them: its
 * imitation of a PS/2 keyboard and, if the machine booted from a stick, INT 13h. No controller can
 * be given back, so the boot volume must be safe first. */
#pragma once

#include "base/input.h"
#include "drivers/disk/disk.h"

/* Whether there is a controller, and no boot option that leaves it to the firmware. */
bool usb_is_wanted(void);

/* Returns once the devices that are plugged in work, or after two seconds. Until this is called the
 * functions below find nothing. */
void usb_take_over(void);

/* Gives each stick once, as a whole disk, waiting up to `microseconds` for one to appear; else
 * NULL. The pointer is good for ever, and never comes to mean another stick: once its own is pulled
 * out every operation fails, and one that is plugged in again is a new disk. */
struct disk *usb_next_disk(uint32_t microseconds);

bool usb_next_input(struct input *input);
