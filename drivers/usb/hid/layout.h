/* Where a keyboard's or a mouse's reports keep the things that the game uses, as told by its report
 * descriptor (HID 1.11, 6.2.2). The descriptor is not trusted. */
#pragma once

#include "base/reader.h"

enum { HID_MOST_FIELDS = 48, HID_LONGEST_REPORT = 256 };

enum hid_meaning { HID_KEYS, HID_BUTTONS, HID_RIGHTWARD, HID_DOWNWARD, HID_WHEEL };

/* `count` values of `bits` bits each. In a list each value names a usage that is held down;
 * otherwise each tells the state of its own usage, counting up from the first. */
struct hid_field {
    enum hid_meaning meaning;
    bool is_list;
    uint8_t report; /* 0 if the device does not number its reports */
    uint8_t bits;
    uint16_t count;
    uint16_t position; /* in bits, after the report's number */
    uint16_t first_usage;
    int32_t minimum; /* the value that names the first usage; if negative, values have a sign */
};

struct hid_layout {
    bool numbered, has_keys, has_motion;
    uint16_t report_bits[256];
    int field_count;
    struct hid_field fields[HID_MOST_FIELDS];
};

/* Returns whether it found anything of use. */
bool hid_layout_read(struct hid_layout *layout, struct bytes descriptor);

/* The `index`th value of a field. The report must be long enough. */
int32_t hid_field_value(const struct hid_field *field, const uint8_t *report, int index);
