/* Reads a configuration descriptor (USB 2.0, 9.6.3 to 9.6.6), which is not trusted. */
#pragma once

#include "base/reader.h"
#include "drivers/usb/device.h"

enum { USB_MOST_INTERFACES = 16 };

struct usb_configuration {
    uint8_t value;
    int interface_count;
    struct usb_interface interfaces[USB_MOST_INTERFACES];
};

/* Keeps all that comes before the end of the bytes, or before the first damaged descriptor. */
void usb_configuration_read(struct usb_configuration *configuration, struct bytes bytes);
