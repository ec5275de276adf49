/* The video BIOS's modes, from a model whose answers no emulator gives. */
#include "tests/support/unit.h"

#include <string.h>

#include "drivers/video/vbe.h"
#include "tests/support/hardware_model.h"

enum { BUFFER = 0x10000, LIST = 34, VGA_MODES = 2, LINEAR = 0x9b, BANKED = 0x1b };

static const struct {
    uint16_t number;
    uint8_t attributes, depth, model;
} offers[] = {
    {0x102, LINEAR, 4, 3},
    {0x111, BANKED, 16, 6},
    {0x112, LINEAR, 32, 6},
    {0x120, LINEAR, 16, 7}, /* YUV */
};

static struct hardware_model *model;
static uint16_t version;

static void put(int offset, uint32_t value, size_t size)
{
    memcpy(model->memory + BUFFER + offset, &value, size);
}

/* Banked, it is BGR without padding; linear, it is RGB with. */
static void describe(int index)
{
    put(0, offers[index].attributes, 2);
    put(16, 640 * 4, 2);
    put(18, 640 | 480 << 16, 4);
    put(25, offers[index].depth, 1);
    put(27, offers[index].model, 1);
    memcpy(model->memory + BUFFER + 31, (uint8_t[]){8, 16, 8, 8, 8, 0}, 6);
    put(40, 0xd0000000, 4);
    put(50, 4096, 2);
    memcpy(model->memory + BUFFER + 54, (uint8_t[]){8, 0, 8, 8, 8, 16}, 6);
}

/* It keeps its list in the caller's buffer, and sets no mode. */
static void interrupt(struct bios_registers *registers)
{
    uint32_t function = registers->eax;
    registers->eax = version && function != 0x4f02 ? 0x004f : 0x014f;
    if (function == 0x4f00) {
        put(0, 'V' | 'E' << 8 | 'S' << 16 | 'A' << 24, 4);
        put(4, version, 2);
        put(14, BUFFER << 12 | LIST, 4);
        for (int i = 0; i <= 4; i++)
            put(LIST + 2 * i, i < 4 ? offers[i].number : 0xffff, 2);
    }
    for (int i = 0; i < 4 && function == 0x4f01; i++)
        if (offers[i].number == registers->ecx)
            describe(i);
}

static const struct video_bios bios = {interrupt, BUFFER};
static struct vbe_mode modes[8];

static int list(uint16_t of_version)
{
    model = hardware_model_reset();
    version = of_version;
    return vbe_list_modes(&bios, modes, 8);
}

static void version_3_has_fields_of_its_own_for_linear_modes(void **state)
{
    (void)state;
    const struct boot_framebuffer *found = &modes[VGA_MODES].framebuffer;
    assert_int_equal(list(0x300), VGA_MODES + 1);
    assert_int_equal(modes[VGA_MODES].number, 0x112);
    assert_int_equal(found->address, 0xd0000000);
    assert_int_equal(found->pitch, 4096);
    assert_int_equal(found->red_mask, 0xff);

    assert_int_equal(list(0x200), VGA_MODES + 1);
    assert_int_equal(found->pitch, 640 * 4);
    assert_int_equal(found->red_mask, 0xff0000);
}

static void an_older_card_has_the_vga_modes(void **state)
{
    (void)state;
    assert_int_equal(list(0), VGA_MODES);
    assert_int_equal(list(0x102), VGA_MODES);
    assert_int_equal(modes[0].number, 0x13);
}

static void a_refusal_is_noticed(void **state)
{
    (void)state;
    list(0x300);
    assert_false(vbe_set_mode(&bios, &modes[VGA_MODES]));
    assert_false(vbe_set_mode(&bios, &modes[1]));
}

static void a_card_without_ports_gets_its_palette_from_the_bios(void **state)
{
    (void)state;
    static const uint8_t colours[256][3] = {[255] = {4, 8, 255}};
    list(0x300);
    vbe_set_palette(&bios, &(struct vbe_mode){.lacks_vga_ports = true}, colours);
    assert_memory_equal(model->memory + BUFFER + 255 * sizeof(uint32_t), "\x3f\2\1", 4);
    assert_int_equal(model->microseconds, 0); /* no port was touched */
}

UNIT_TESTS(cmocka_unit_test(a_card_without_ports_gets_its_palette_from_the_bios),
           cmocka_unit_test(version_3_has_fields_of_its_own_for_linear_modes),
           cmocka_unit_test(an_older_card_has_the_vga_modes),
           cmocka_unit_test(a_refusal_is_noticed))
