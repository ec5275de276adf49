#include "drivers/usb/hid/decoder.h"

#include <string.h>

#include "base/numbers.h"

/* What a keyboard lists in place of keys when too many are down to tell which (HID 1.11, C). */
enum { FIRST_ERROR_USAGE = 1, LAST_ERROR_USAGE = 3 };

static void decode_keys(const struct hid_field *field, const uint8_t *report, struct hid_keys *keys,
                        struct hid_held *held)
{
    struct hid_held now = {0};
    for (int i = 0; i < field->count; i++) {
        uint32_t value = (uint32_t)hid_field_value(field, report, i);
        if (!field->is_list && !value)
            continue;
        uint32_t usage =
            field->first_usage + (field->is_list ? value - (uint32_t)field->minimum : (uint32_t)i);
        if (field->meaning == HID_KEYS && usage >= FIRST_ERROR_USAGE && usage <= LAST_ERROR_USAGE)
            return;
        hid_held_add(&now, field->meaning == HID_KEYS ? hid_key(usage) : hid_button(usage));
    }
    hid_keys_change(keys, held, now);
}

static void decode_report(struct hid_decoder *decoder, struct hid_keys *keys, uint8_t number)
{
    const struct hid_layout *layout = &decoder->layout;
    const uint8_t *report = decoder->report + layout->numbered;
    int bits = 8 * (decoder->size - layout->numbered);
    int motion[HID_WHEEL + 1] = {0};
    for (int i = 0; i < layout->field_count; i++) {
        const struct hid_field *field = &layout->fields[i];
        if (field->report != number || field->position + field->count * field->bits > bits)
            continue;
        if (field->meaning == HID_KEYS || field->meaning == HID_BUTTONS)
            decode_keys(field, report, keys, &decoder->held[i]);
        else
            motion[field->meaning] =
                int_clamp(hid_field_value(field, report, 0), INT16_MIN, INT16_MAX);
    }
    input_queue_motion(keys->queue, motion[HID_RIGHTWARD], motion[HID_DOWNWARD]);
    input_queue_wheel(keys->queue, motion[HID_WHEEL]);
}

void hid_decode(struct hid_decoder *decoder, struct hid_keys *keys, struct bytes packet, bool full)
{
    int size = int_min((int)packet.size, (int)sizeof decoder->report - decoder->size);
    memcpy(decoder->report + decoder->size, packet.data, (size_t)size);
    decoder->size += size;

    const struct hid_layout *layout = &decoder->layout;
    uint8_t number = layout->numbered ? decoder->report[0] : 0;
    if (full && 8 * (decoder->size - layout->numbered) < layout->report_bits[number])
        return;
    decode_report(decoder, keys, number);
    decoder->size = 0;
}

void hid_decoder_release(struct hid_decoder *decoder, struct hid_keys *keys)
{
    for (int i = 0; i < decoder->layout.field_count; i++)
        hid_keys_change(keys, &decoder->held[i], (struct hid_held){0});
    decoder->size = 0;
}
