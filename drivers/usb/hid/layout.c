#include "drivers/usb/hid/layout.h"

/* An item's first byte, without the two bits that give its size. */
enum {
    INPUT = 0x80,
    COLLECTION = 0xa0,
    USAGE_PAGE = 0x04,
    LOGICAL_MINIMUM = 0x14,
    REPORT_SIZE = 0x74,
    REPORT_ID = 0x84,
    REPORT_COUNT = 0x94,
    PUSH = 0xa4,
    POP = 0xb4,
    USAGE = 0x08,
    USAGE_MINIMUM = 0x18,
    USAGE_MAXIMUM = 0x28,
    LONG_ITEM = 0xfc,
};
enum { SIZE_MASK = 3, TYPE_MASK = 0x0c, MAIN_TYPE = 0 };
enum { CONSTANT = 1, VARIABLE = 2, RELATIVE = 4, APPLICATION = 1 };

/* HID Usage Tables 1.12. A usage is its page, and below that its number. */
enum { KEYBOARD_PAGE = 7, BUTTON_PAGE = 9 };
enum { POINTER = 0x10001, MOUSE = 0x10002, X = 0x10030, Y = 0x10031, WHEEL = 0x10038 };

enum { MOST_RANGES = 32, DEEPEST_PUSH = 4, MOST_BITS = 8 * HID_LONGEST_REPORT };

struct globals {
    uint16_t page;
    uint8_t report;
    int32_t minimum;
    uint32_t bits, count;
};

struct range {
    uint32_t first, last;
};

struct parser {
    struct hid_layout *layout;
    struct globals globals, pushed[DEEPEST_PUSH];
    int push_count;
    struct range usages[MOST_RANGES]; /* for the next main item */
    int range_count;
    bool in_mouse; /* a gamepad's buttons and axes have the same usages */
};

static int32_t sign_extend(uint32_t value, int bits)
{
    return bits ? (int32_t)(value << (32 - bits)) >> (32 - bits) : 0;
}

static bool find_meaning(const struct parser *parser, uint32_t usage, uint32_t flags,
                         enum hid_meaning *meaning)
{
    if (usage >> 16 == KEYBOARD_PAGE || usage >> 16 == BUTTON_PAGE) {
        *meaning = usage >> 16 == KEYBOARD_PAGE ? HID_KEYS : HID_BUTTONS;
        return *meaning == HID_KEYS || parser->in_mouse;
    }
    *meaning = usage == X ? HID_RIGHTWARD : usage == Y ? HID_DOWNWARD : HID_WHEEL;
    return parser->in_mouse && (usage == X || usage == Y || usage == WHEEL) &&
           (flags & (VARIABLE | RELATIVE)) == (VARIABLE | RELATIVE);
}

static void add_field(struct parser *parser, uint32_t usage, uint32_t flags, uint32_t position,
                      uint32_t count)
{
    struct hid_layout *layout = parser->layout;
    struct hid_field field = {.is_list = !(flags & VARIABLE),
                              .report = parser->globals.report,
                              .bits = (uint8_t)parser->globals.bits,
                              .count = (uint16_t)count,
                              .position = (uint16_t)position,
                              .first_usage = (uint16_t)usage,
                              .minimum = parser->globals.minimum};
    if (layout->field_count == HID_MOST_FIELDS ||
        !find_meaning(parser, usage, flags, &field.meaning))
        return;
    layout->fields[layout->field_count++] = field;
    layout->has_keys |= field.meaning == HID_KEYS;
    layout->has_motion |= field.meaning != HID_KEYS;
}

/* The values take the usages in turn. A run of keys or buttons stays one field. */
static void add_variables(struct parser *parser, uint32_t flags, uint32_t position)
{
    uint32_t left = parser->globals.count;
    for (int i = 0; i < parser->range_count; i++) {
        struct range range = parser->usages[i];
        bool is_run = range.first >> 16 == KEYBOARD_PAGE || range.first >> 16 == BUTTON_PAGE;
        while (left && range.first <= range.last) {
            uint32_t more = range.last - range.first;
            uint32_t count = !is_run ? 1 : more < left ? more + 1 : left;
            add_field(parser, range.first, flags, position, count);
            position += count * parser->globals.bits;
            range.first += count;
            left -= count;
        }
    }
}

static void read_input(struct parser *parser, uint32_t flags)
{
    const struct globals *globals = &parser->globals;
    uint16_t *length = &parser->layout->report_bits[globals->report];
    uint32_t position = *length;
    uint64_t end = position + (uint64_t)globals->bits * globals->count;
    *length = end < MOST_BITS ? (uint16_t)end : MOST_BITS;
    if (flags & CONSTANT || end == position || end > MOST_BITS || globals->bits > 32)
        return;
    if (flags & VARIABLE)
        add_variables(parser, flags, position);
    else if (parser->range_count)
        add_field(parser, parser->usages[0].first, flags, position, globals->count);
}

static void read_main(struct parser *parser, uint8_t tag, uint32_t value)
{
    /* A short usage is on the page that holds now, not when it was given (6.2.2.8). */
    for (int i = 0; i < parser->range_count; i++) {
        struct range *range = &parser->usages[i];
        uint32_t page = range->first >> 16 ? range->first >> 16 : parser->globals.page;
        *range =
            (struct range){page << 16 | (uint16_t)range->first, page << 16 | (uint16_t)range->last};
    }
    if (tag == INPUT)
        read_input(parser, value);
    if (tag == COLLECTION && value == APPLICATION) {
        uint32_t usage = parser->range_count ? parser->usages[0].first : 0;
        parser->in_mouse = usage == MOUSE || usage == POINTER;
    }
    parser->range_count = 0;
}

static void read_item(struct parser *parser, uint8_t tag, uint32_t value, int bits)
{
    struct globals *globals = &parser->globals;
    if ((tag & TYPE_MASK) == MAIN_TYPE)
        read_main(parser, tag, value);
    else if (tag == USAGE_PAGE)
        globals->page = (uint16_t)value;
    else if (tag == LOGICAL_MINIMUM)
        globals->minimum = sign_extend(value, bits);
    else if (tag == REPORT_SIZE)
        globals->bits = value;
    else if (tag == REPORT_COUNT)
        globals->count = value;
    else if (tag == REPORT_ID)
        globals->report = (uint8_t)value;
    else if (tag == PUSH && parser->push_count < DEEPEST_PUSH)
        parser->pushed[parser->push_count++] = *globals;
    else if (tag == POP && parser->push_count)
        *globals = parser->pushed[--parser->push_count];
    else if ((tag == USAGE || tag == USAGE_MINIMUM) && parser->range_count < MOST_RANGES)
        parser->usages[parser->range_count++] = (struct range){value, value};
    else if (tag == USAGE_MAXIMUM && parser->range_count)
        parser->usages[parser->range_count - 1].last = value;
    parser->layout->numbered |= tag == REPORT_ID;
}

bool hid_layout_read(struct hid_layout *layout, struct bytes descriptor)
{
    static const uint8_t sizes[] = {0, 1, 2, 4};
    *layout = (struct hid_layout){0};
    struct parser parser = {.layout = layout};
    for (struct reader reader = reader_at(descriptor, 0); reader_left(&reader);) {
        uint8_t prefix = reader_u8(&reader);
        int bits = 8 * sizes[prefix & SIZE_MASK];
        uint32_t value = 0;
        for (int shift = 0; shift < bits; shift += 8)
            value |= (uint32_t)reader_u8(&reader) << shift;
        if ((prefix & ~SIZE_MASK) == LONG_ITEM)
            reader_take(&reader, (uint8_t)value);
        else if (!reader.overrun)
            read_item(&parser, prefix & ~SIZE_MASK, value, bits);
    }
    return layout->field_count > 0;
}

int32_t hid_field_value(const struct hid_field *field, const uint8_t *report, int index)
{
    uint32_t value = 0;
    for (int bit = 0; bit < field->bits; bit++) {
        int position = field->position + index * field->bits + bit;
        value |= (uint32_t)(report[position / 8] >> position % 8 & 1) << bit;
    }
    return field->minimum < 0 ? sign_extend(value, field->bits) : (int32_t)value;
}
