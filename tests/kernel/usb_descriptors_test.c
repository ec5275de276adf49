/* Configuration descriptors, whole and damaged. */
#include <stdlib.h>
#include <string.h>

#include "drivers/usb/descriptors.h"
#include "tests/support/unit.h"

/* clang-format off */
static const uint8_t usb_3_disk[] = {
    9, 2, 60, 0, 1, 1, 0, 0x80, 50,
    9, 4, 0, 0, 2, 8, 6, 0x50, 0, /* bulk-only */
    7, 5, 0x81, 2, 0, 4, 0,    6, 0x30, 15, 0, 0, 0,
    7, 5, 0x02, 2, 0, 4, 0,    6, 0x30, 3, 0, 0, 0,
    9, 4, 0, 1, 4, 8, 6, 0x62, 0, /* its second setting, for UAS */
    7, 5, 0x83, 2, 0, 4, 0,
};
/* clang-format on */

static void only_the_first_setting_counts(void **state)
{
    (void)state;
    struct usb_configuration found;
    usb_configuration_read(&found, (struct bytes){usb_3_disk, sizeof usb_3_disk});
    assert_int_equal(found.interface_count, 1);
    assert_int_equal(found.interfaces[0].protocol, 0x50);
    assert_int_equal(found.interfaces[0].bulk_in.number, 1);
    assert_int_equal(found.interfaces[0].bulk_in.packet_size, 1024);
    assert_int_equal(found.interfaces[0].bulk_out.burst, 3);
}

static void damage_gives_no_impossible_endpoint(void **state)
{
    (void)state;
    struct dice dice = {1};
    for (int round = 0; round < 20000; round++) {
        int size = dice_between(&dice, 1, sizeof usb_3_disk);
        uint8_t *damaged = memcpy(malloc(size), usb_3_disk, size);
        for (int i = 0; i < 3; i++)
            damaged[dice_between(&dice, 0, size - 1)] = (uint8_t)dice_roll(&dice);
        struct usb_configuration found;
        usb_configuration_read(&found, (struct bytes){damaged, size});
        struct usb_endpoint in = found.interfaces[0].bulk_in;
        assert_true(!in.packet_size || (in.packet_size <= 1024 && in.number && in.inward));
        free(damaged);
    }
}

UNIT_TESTS(cmocka_unit_test(only_the_first_setting_counts),
           cmocka_unit_test(damage_gives_no_impossible_endpoint))
