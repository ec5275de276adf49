/* The walk through a codec's graph, on a model of the kind that laptops have. QEMU's codec is only
 * a converter wired to a pin. */
#include "drivers/sound/hda_codec.h"

#include <string.h>

#include "base/numbers.h"
#include "tests/support/unit.h"

enum node {
    GROUP = 1,
    DAC,
    DIGITAL_DAC,
    MICROPHONE,
    LOOP,
    MIXER,
    SELECTOR,
    SPEAKER,
    HEADPHONES,
    UNWIRED,
    HDMI,
    NODES
};

enum {
    A_DAC = 0x000005,
    A_MIXER = 0x200103,
    A_SELECTOR = 0x300101,
    A_PIN = 0x40010d,
    DIGITAL = 0x200
};
enum { ADDRESS = 2, GROUP_0_DB = 0x57, RANGE = 0x80, MUTED = -1 };

static const struct widget {
    uint32_t abilities, pin_abilities, defaults;
    uint8_t inputs[8];
} widgets[NODES] = {
    [DAC] = {A_DAC},
    [DIGITAL_DAC] = {A_DAC | DIGITAL},
    [MICROPHONE] = {A_PIN, 0x30, 0x00a00000, {DAC}},
    [LOOP] = {A_MIXER, .inputs = {SELECTOR, MIXER}},
    [MIXER] = {A_MIXER, .inputs = {MICROPHONE, LOOP, DIGITAL_DAC, MICROPHONE, DAC}},
    [SELECTOR] = {A_SELECTOR, .inputs = {MICROPHONE, RANGE | SELECTOR}},
    [SPEAKER] = {A_PIN, 0x10010, 0x90100000, {LOOP, MIXER}},
    [HEADPHONES] = {A_PIN, 0x1c, 0x00200000, {SELECTOR}},
    [UNWIRED] = {A_PIN, 0x10, 0x40000000, {DAC}},
    [HDMI] = {A_PIN | DIGITAL, 0x10, 0x00000000, {DIGITAL_DAC}},
};

static struct {
    int settings[NODES][256]; /* by the low byte of a verb 7xxh */
    int input_gains[NODES][16], output_gains[NODES];
    bool plugged, is_graphics_card;
} codec;

enum { SELECTION = 0x01, POWER = 0x05, STREAM = 0x06, PIN_CONTROL = 0x07, EAPD = 0x0c };

static uint32_t parameter(int node, int which)
{
    int first = codec.is_graphics_card ? HDMI : DAC;
    uint32_t values[0x13] = {
        [0x04] = node == 0 ? GROUP << 16 | 1 : (uint32_t)(first << 16 | (NODES - first)),
        [0x05] = node == GROUP,
        [0x09] = widgets[node].abilities,
        [0x0c] = widgets[node].pin_abilities,
        [0x0e] = (uint32_t)strlen((const char *)widgets[node].inputs),
        [0x12] = node == GROUP ? 0x7f00 | GROUP_0_DB : 0x80000000,
    };
    return values[which];
}

static uint32_t answer(void *link, uint32_t command)
{
    (void)link;
    int node = command >> 20 & 0xff, verb = command >> 8 & 0xfff, payload = command & 0xff;
    assert_int_equal(command >> 28, ADDRESS);
    uint32_t response = 0;
    if (verb == 0xf00)
        response = parameter(node, payload);
    else if (verb == 0xf02)
        memcpy(&response, widgets[node].inputs + payload, sizeof response);
    else if (verb == 0xf09)
        response = (uint32_t)codec.plugged << 31;
    else if (verb == 0xf1c)
        response = widgets[node].defaults;
    else if (verb >> 8 == 7)
        codec.settings[node][verb & 0xff] = payload;
    else if (verb == 0x3b0)
        codec.output_gains[node] = payload;
    else if (verb >> 4 == 0x37)
        codec.input_gains[node][verb & 15] = payload;
    return response;
}

static struct hda_codec power_on(bool is_graphics_card)
{
    memset(&codec, MUTED, sizeof codec);
    codec.plugged = false;
    codec.is_graphics_card = is_graphics_card;
    return (struct hda_codec){.send = answer, .address = ADDRESS};
}

static void whole_paths_are_opened_and_nothing_else(void **state)
{
    (void)state;
    struct hda_codec driver = power_on(false);
    assert_true(hda_codec_open(&driver));
    assert_int_equal(codec.settings[DAC][STREAM], HDA_STREAM_TAG << 4);
    assert_int_equal(codec.output_gains[DAC], GROUP_0_DB);
    for (int input = 0; input < 5; input++)
        assert_int_equal(codec.input_gains[MIXER][input], input == 4 ? 0 : MUTED);
    assert_int_equal(codec.settings[SPEAKER][SELECTION], 1);
    assert_int_equal(codec.settings[SPEAKER][EAPD], 2);
    assert_int_equal(codec.settings[SELECTOR][SELECTION], MIXER - MICROPHONE);
    assert_int_equal(codec.settings[HEADPHONES][PIN_CONTROL], 0xc0);
    assert_int_equal(codec.output_gains[HEADPHONES], 0);

    static const enum node used[] = {GROUP, DAC, MIXER, SELECTOR, SPEAKER, HEADPHONES};
    static const enum node unused[] = {DIGITAL_DAC, MICROPHONE, LOOP, UNWIRED, HDMI};
    for (int i = 0; i < COUNT_OF(used); i++)
        assert_int_equal(codec.settings[used[i]][POWER], 0);
    for (int i = 0; i < COUNT_OF(unused); i++)
        assert_int_equal(codec.settings[unused[i]][POWER], MUTED);
}

static void headphones_silence_the_speakers(void **state)
{
    (void)state;
    struct hda_codec driver = power_on(false);
    assert_true(hda_codec_open(&driver));
    for (int turn = 0; turn < 3; turn++) {
        codec.plugged = turn == 1;
        hda_codec_watch(&driver);
        assert_int_equal(codec.settings[SPEAKER][PIN_CONTROL], codec.plugged ? 0 : 0x40);
    }
}

static void a_graphics_cards_codec_is_passed_over(void **state)
{
    (void)state;
    struct hda_codec driver = power_on(true);
    assert_false(hda_codec_open(&driver));
}

UNIT_TESTS(cmocka_unit_test(whole_paths_are_opened_and_nothing_else),
           cmocka_unit_test(headphones_silence_the_speakers),
           cmocka_unit_test(a_graphics_cards_codec_is_passed_over))
