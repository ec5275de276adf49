/* Taking EHCI and OHCI from firmware that never lets go. The registers are plain memory but for the
 * bits named here, and nothing is plugged in. usb_test.c does the same for xHCI. */
#include <string.h>

#include "drivers/usb/usb.h"
#include "tests/support/hardware_model.h"
#include "tests/support/log_capture.h"
#include "tests/support/pci_model.h"
#include "tests/support/unit.h"

static uint32_t registers[256];
static struct {
    uint32_t offset, bit;
} reset; /* which clears itself */

static uint32_t read_register(uint32_t offset)
{
    return registers[offset / 4];
}

static void write_register(uint32_t offset, uint32_t value)
{
    registers[offset / 4] = offset == reset.offset ? value & ~reset.bit : value;
}

static uint8_t *power_on(uint32_t class_code, uint32_t reset_offset, uint32_t reset_bit)
{
    struct hardware_model *machine = hardware_model_reset();
    machine->read_register = read_register;
    machine->write_register = write_register;
    memset(registers, 0, sizeof registers);
    reset.offset = reset_offset;
    reset.bit = reset_bit;
    return pci_model_add(0, 0, 0, class_code, 0x12345678);
}

static const char *take_over(void)
{
    static struct input_queue queue;
    log_capture_begin();
    usb_take_over(usb_find(), &queue);
    return log_capture_end();
}

static void ehci(void **state)
{
    (void)state;
    uint8_t *configuration = power_on(0x0c0320, 0x20, 2);
    memcpy(registers, (uint32_t[]){0x20, 2, 0x6800}, 12);
    memcpy(configuration + 0x68, (uint8_t[]){1, 0, 1, 0, 0x3f, 0x20}, 6);
    assert_non_null(strstr(take_over(), "would not let go of EHCI"));
    assert_memory_equal(configuration + 0x68, ((uint8_t[]){1, 0, 0, 1, 0, 0}), 6);
    assert_int_equal(registers[0x60 / 4], 1); /* it has taken the ports */
}

static void ohci(void **state)
{
    (void)state;
    power_on(0x0c0310, 0x08, 1);
    registers[0x04 / 4] = 0x180;
    assert_non_null(strstr(take_over(), "would not let go of OHCI"));
    assert_int_equal(registers[0x04 / 4] & 0x1c0, 0x80); /* running, and not for the firmware */
    assert_int_equal(registers[0x14 / 4], UINT32_MAX);
}

UNIT_TESTS(cmocka_unit_test(ehci), cmocka_unit_test(ohci))
