/* The IDE driver against a model, for the disks and controllers that QEMU does not have. */
#include "tests/support/unit.h"

#include <string.h>

#include "drivers/disk/ata.h"
#include "tests/support/hardware_model.h"
#include "tests/support/pci_model.h"

enum { READY = 0x50, HEADS = 5, TRACK_SECTORS = 17, CYLINDERS = 980 };

/* A master alone. Each word of a sector is half of that sector's number, low and high by turns. */
static struct drive {
    uint16_t ports, control_port, identity[ATA_IDENTITY_WORDS];
    uint8_t now[8], before[8]; /* each register's last two values */
    uint32_t sector, word, words, right_words;
    bool hangs;
} drive;

static uint16_t next_word(void)
{
    uint32_t at = drive.word++;
    return drive.now[7] == ATA_IDENTIFY ? drive.identity[at]
                                        : (drive.sector + at / 256) >> at % 2 * 16;
}

static uint32_t read_port(uint16_t port)
{
    if (port == drive.ports)
        return next_word();
    if (port == drive.ports + 1)
        return 0x04;
    if (port != drive.ports + 7 && port != drive.control_port)
        return UINT32_MAX;
    if (drive.now[6] & 0x10)
        return 0;
    if (drive.hangs && drive.word < drive.words)
        return ATA_BUSY;
    return READY | (drive.word < drive.words ? ATA_WANTS_DATA : drive.now[7] == ATA_FLUSH);
}

static void write_port(uint16_t port, uint32_t value)
{
    if (port == drive.ports)
        drive.right_words += value == next_word();
    if (port <= drive.ports || port > drive.ports + 7)
        return;
    uint8_t *now = drive.now;
    drive.before[port - drive.ports] = now[port - drive.ports];
    now[port - drive.ports] = value;
    if (port != drive.ports + 7 || now[6] & 0x10)
        return;
    uint32_t cylinder = now[4] | now[5] << 8, head = now[6] & 0x0f;
    uint32_t top = value == ATA_READ_EXT || value == ATA_WRITE_EXT ? drive.before[3] : head;
    drive.sector = now[6] & 0x40 ? top << 24 | cylinder << 8 | now[3]
                                 : (cylinder * HEADS + head) * TRACK_SECTORS + now[3] - 1;
    drive.word = 0;
    drive.words = now[2] * 256;
}

static void plug_in(uint16_t ports, uint16_t control_port)
{
    struct hardware_model *model = hardware_model_reset();
    model->read = read_port;
    model->write = write_port;
    drive = (struct drive){.ports = ports, .control_port = control_port};
    memcpy(drive.identity, (uint16_t[]){0, CYLINDERS, 0, HEADS, 0, 0, TRACK_SECTORS}, 14);
}

static struct disk *find_the_disk(uint32_t sector_count)
{
    static struct ata_disks disks;
    ata_find(&disks);
    assert_int_equal(disks.count, 1);
    assert_int_equal(disks.items[0].drive.disk.sector_count, sector_count);
    return &disks.items[0].drive.disk;
}

static void expect_round_trip(struct disk *disk, uint32_t first)
{
    enum { COUNT = 200 };
    static uint32_t sectors[COUNT][128];
    struct error error;
    assert_true(disk->read(disk, first, COUNT, sectors, &error));
    for (uint32_t i = 0; i < COUNT; i++)
        assert_int_equal(sectors[i][127], first + i);
    drive.right_words = 0;
    assert_true(disk->write(disk, first, COUNT, sectors, &error));
    assert_int_equal(drive.right_words, COUNT * 256);
}

static void a_disk_of_1994_has_neither_lba_nor_flush(void **state)
{
    (void)state;
    struct error error;
    plug_in(0x170, 0x376);
    struct disk *disk = find_the_disk(CYLINDERS * HEADS * TRACK_SECTORS);
    expect_round_trip(disk, 70000);
    assert_true(disk->flush(disk, &error));
}

static void a_large_disk_on_a_native_channel(void **state)
{
    (void)state;
    struct error error;
    plug_in(0xd000, 0xd012);
    memcpy(pci_model_add(0, 3, 0, 0x010185, 0x12348086) + 0x10, (uint32_t[]){0xd001, 0xd011}, 8);
    drive.identity[49] = 1 << 9;
    drive.identity[83] = 0x5400;
    drive.identity[102] = 1;
    struct disk *disk = find_the_disk(UINT32_MAX);
    expect_round_trip(disk, 0x0fffff40); /* across the end of LBA28 */
    expect_round_trip(disk, 0xa1234567);
    assert_false(disk->flush(disk, &error)); /* it promised to, and refuses */
}

static void a_disk_that_hangs_is_waited_for_once(void **state)
{
    (void)state;
    struct error error;
    uint8_t sector[DISK_SECTOR_SIZE];
    plug_in(0x1f0, 0x3f6);
    struct disk *disk = find_the_disk(CYLINDERS * HEADS * TRACK_SECTORS);
    drive.hangs = true;
    assert_false(disk->read(disk, 0, 1, sector, &error));
    assert_false(disk->write(disk, 0, 1, sector, &error));
    assert_string_equal(error.message, "the disk does not answer");
    assert_in_range(hardware_microseconds(), ATA_COMMAND_LIMIT, ATA_COMMAND_LIMIT + 100000);
}

UNIT_TESTS(cmocka_unit_test(a_disk_of_1994_has_neither_lba_nor_flush),
           cmocka_unit_test(a_large_disk_on_a_native_channel),
           cmocka_unit_test(a_disk_that_hangs_is_waited_for_once))
