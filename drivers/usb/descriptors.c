#include "drivers/usb/descriptors.h"

enum { CONFIGURATION = 2, INTERFACE = 4, ENDPOINT = 5, HID = 0x21, ENDPOINT_COMPANION = 0x30 };
enum { HID_REPORT = 0x22, KIND_MASK = 3, NUMBER_MASK = 15, PACKET_SIZE_MASK = 0x7ff };
enum { LARGEST_PACKET = 1024, LARGEST_BURST = 15 };

/* What the descriptors that follow belong to; NULL for something that is of no use. */
struct place {
    struct usb_interface *interface;
    struct usb_endpoint *endpoint;
};

static struct usb_interface *read_interface(struct usb_configuration *configuration,
                                            struct reader *reader)
{
    struct usb_interface interface = {.number = reader_u8(reader)};
    uint8_t setting = reader_u8(reader);
    reader_u8(reader); /* how many endpoints */
    interface.class = reader_u8(reader);
    interface.subclass = reader_u8(reader);
    interface.protocol = reader_u8(reader);
    if (reader->overrun || setting != 0 || configuration->interface_count == USB_MOST_INTERFACES)
        return NULL;
    configuration->interfaces[configuration->interface_count] = interface;
    return &configuration->interfaces[configuration->interface_count++];
}

static struct usb_endpoint *read_endpoint(struct usb_interface *interface, struct reader *reader)
{
    uint8_t address = reader_u8(reader);
    struct usb_endpoint endpoint = {.number = address & NUMBER_MASK,
                                    .inward = address & USB_INWARD};
    endpoint.kind = reader_u8(reader) & KIND_MASK;
    endpoint.packet_size = reader_u16(reader) & PACKET_SIZE_MASK;

    struct usb_endpoint *place = NULL;
    if (endpoint.kind == USB_BULK)
        place = endpoint.inward ? &interface->bulk_in : &interface->bulk_out;
    else if (endpoint.kind == USB_INTERRUPT && endpoint.inward)
        place = &interface->interrupt_in;
    if (!place || place->packet_size || !endpoint.number || endpoint.packet_size > LARGEST_PACKET)
        return NULL;
    *place = endpoint;
    return place;
}

/* HID 1.11, 6.2.1: a version, a country and a count, then the descriptors that can be asked for. */
static void read_hid(struct usb_interface *interface, struct reader *reader)
{
    reader_take(reader, 4);
    while (reader_left(reader)) {
        uint8_t type = reader_u8(reader);
        uint16_t size = reader_u16(reader);
        if (type == HID_REPORT)
            interface->report_descriptor_size = size;
    }
}

static void read_descriptor(struct usb_configuration *configuration, struct place *place,
                            struct reader *reader)
{
    uint8_t type = reader_u8(reader);
    if (type == CONFIGURATION) {
        reader_take(reader, 3); /* the whole length, and how many interfaces */
        configuration->value = reader_u8(reader);
    } else if (type == INTERFACE) {
        *place = (struct place){read_interface(configuration, reader), NULL};
    } else if (type == ENDPOINT && place->interface) {
        place->endpoint = read_endpoint(place->interface, reader);
    } else if (type == HID && place->interface) {
        read_hid(place->interface, reader);
    } else if (type == ENDPOINT_COMPANION && place->endpoint) {
        place->endpoint->burst = reader_u8(reader) & LARGEST_BURST;
    }
}

void usb_configuration_read(struct usb_configuration *configuration, struct bytes bytes)
{
    *configuration = (struct usb_configuration){0};
    struct place place = {0};
    struct reader all = reader_at(bytes, 0);
    for (size_t size; (size = reader_u8(&all)) >= 2 && size - 1 <= reader_left(&all);) {
        struct reader one = reader_at((struct bytes){reader_take(&all, size - 1), size - 1}, 0);
        read_descriptor(configuration, &place, &one);
    }
}
