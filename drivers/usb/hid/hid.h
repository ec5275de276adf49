/* Keyboards and mice (Device Class Definition for HID 1.11). */
#pragma once

#include "drivers/usb/bus.h"
#include "drivers/usb/device.h"

struct usb_function *hid_attach(struct usb_device *device, const struct usb_interface *interface);

/* Decodes what has come in from all of them. It never waits. */
void hid_poll(struct usb *usb);
