/* Follows ATA/ATAPI-7 volume 2, section 11 (the protocols), and the PCI IDE Controller
 * Specification 1.0. */
#include "drivers/disk/ata.h"

#include "drivers/hardware.h"
#include "drivers/pci.h"

enum { DATA, CAUSE, COUNT, ADDRESS, DEVICE = 6, STATUS, COMMAND = STATUS }; /* ports */
enum { CONTROL_USUAL = 0x08, CONTROL_NO_INTERRUPT = 0x02 };
enum { MASTER = 0xa0, SLAVE = 0xb0, CAUSE_REFUSED = 0x04, FLOATING = 0x7f };
enum { PRIMARY = 0x1f0, SECONDARY = 0x170, LEGACY_CONTROL_OFFSET = 0x206 };
enum { PCI_STORAGE = 1, PCI_IDE = 1, PCI_CONTROL_OFFSET = 2 };
enum { MOST_SECTORS = 128 };

/* The status may be stale for 400 ns after a write; each of these reads takes 100 at least. */
static void settle(const struct ata_disk *ata)
{
    for (int i = 0; i < 4; i++)
        port_read8(ata->control_port);
}

/* Waits for the disk to finish what it is doing, and to want data or not. */
static bool await(struct ata_disk *ata, uint8_t wanted, uint32_t limit, struct error *error)
{
    settle(ata);
    bool floats = (port_read8(ata->control_port) & FLOATING) == FLOATING;
    ata->is_lost = floats || !port_wait(ata->control_port, ATA_BUSY, 0, limit);
    if (ata->is_lost)
        return error_set(error, "the disk does not answer");
    uint8_t status = port_read8(ata->ports + STATUS);
    return (status & (ATA_FAILED | ATA_FAULT | ATA_WANTS_DATA)) == wanted ||
           error_set(error, "the disk reports error %02Xh", port_read8(ata->ports + CAUSE));
}

static bool issue(struct ata_disk *ata, const struct ata_task *task, struct error *error)
{
    port_write8(ata->ports + DEVICE, ata->selector | task->device);
    settle(ata);
    if ((port_read8(ata->control_port) & FLOATING) == FLOATING ||
        !port_wait(ata->control_port, ATA_BUSY | ATA_WANTS_DATA, 0, ATA_IDENTIFY_LIMIT))
        return error_set(error, "the disk does not answer");
    port_write8(ata->control_port, CONTROL_USUAL | CONTROL_NO_INTERRUPT);
    for (int half = task->is_extended; half >= 0; half--) { /* each register holds two bytes */
        port_write8(ata->ports + COUNT, half ? 0 : task->count);
        for (int i = 0; i < 3; i++)
            port_write8(ata->ports + ADDRESS + i, task->address[3 * half + i]);
    }
    port_write8(ata->ports + COMMAND, task->command);
    return true;
}

/* One command, whose sectors go to `in` or come from `out`. */
static bool run(struct ata_disk *ata, struct ata_task task, uint8_t *in, const uint8_t *out,
                struct error *error)
{
    if (ata->is_lost)
        return error_set(error, "the disk does not answer");
    uint32_t limit = task.command == ATA_IDENTIFY ? ATA_IDENTIFY_LIMIT : ATA_COMMAND_LIMIT;
    bool well = issue(ata, &task, error);
    for (int sector = 0; well && sector < task.count; sector++) {
        well = await(ata, ATA_WANTS_DATA, limit, error);
        for (int i = 0; well && out && i < DISK_SECTOR_SIZE; i += 2, out += 2)
            port_write16(ata->ports + DATA, out[0] | out[1] << 8);
        for (int i = 0; well && in && i < DISK_SECTOR_SIZE; i += 2) {
            uint16_t word = port_read16(ata->ports + DATA);
            *in++ = (uint8_t)word;
            *in++ = word >> 8;
        }
    }
    well = well && await(ata, 0, limit, error);
    port_write8(ata->control_port, CONTROL_USUAL); /* a BIOS waits for the interrupt */
    return well;
}

static bool transfer(struct ata_disk *ata, uint32_t first, uint32_t count, uint8_t *in,
                     const uint8_t *out, struct error *error)
{
    for (uint32_t done = 0; done < count; done += MOST_SECTORS) {
        uint8_t part = count - done < MOST_SECTORS ? count - done : MOST_SECTORS;
        size_t offset = done * DISK_SECTOR_SIZE;
        struct ata_task task =
            ata_task_for(&ata->identity, first + done, part, in ? ATA_READ : ATA_WRITE,
                         in ? ATA_READ_EXT : ATA_WRITE_EXT);
        if (!run(ata, task, in ? in + offset : NULL, out ? out + offset : NULL, error))
            return false;
    }
    return true;
}

static bool read_sectors(struct disk *disk, uint32_t first, uint32_t count, void *buffer,
                         struct error *error)
{
    return transfer((struct ata_disk *)disk, first, count, buffer, NULL, error);
}

static bool write_sectors(struct disk *disk, uint32_t first, uint32_t count, const void *data,
                          struct error *error)
{
    return transfer((struct ata_disk *)disk, first, count, NULL, data, error);
}

/* Some disks obey the command without promising to, and those older still refuse it. */
static bool flush(struct disk *disk, struct error *error)
{
    struct ata_disk *ata = (struct ata_disk *)disk;
    return run(ata, (struct ata_task){.command = ATA_FLUSH}, NULL, NULL, error) ||
           (!ata->is_lost && !ata->identity.promises_flush &&
            port_read8(ata->ports + CAUSE) == CAUSE_REFUSED);
}

/* A CD drive refuses IDENTIFY DEVICE, and an empty place never asks for data. */
static void search_channel(struct ata_disks *disks, uint16_t ports, uint16_t control_port)
{
    for (int slave = 0; slave < 2 && disks->count < ATA_MOST_DISKS; slave++) {
        struct ata_disk *ata = &disks->items[disks->count];
        *ata = (struct ata_disk){
            .ports = ports, .control_port = control_port, .selector = slave ? SLAVE : MASTER};
        uint16_t words[ATA_IDENTITY_WORDS];
        struct ata_task identify = {.command = ATA_IDENTIFY, .count = 1};
        struct error ignored;
        if (run(ata, identify, (uint8_t *)words, NULL, &ignored) &&
            ata_identity_parse(&ata->identity, words)) {
            ata->disk =
                (struct disk){ata->identity.sector_count, read_sectors, write_sectors, flush};
            disks->count++;
        }
    }
    port_write8(ports + DEVICE, MASTER);
}

void ata_find(struct ata_disks *disks)
{
    disks->count = 0;
    for (struct pci_function found = {0}; pci_next(&found);) {
        if (found.class != PCI_STORAGE || found.subclass != PCI_IDE)
            continue;
        pci_enable(&found);
        for (int bar = 0; bar <= 2; bar += 2) { /* the same bit says that a channel is native */
            uint16_t ports = pci_ports(&found, bar), control = pci_ports(&found, bar + 1);
            if (found.interface >> bar & 1 && ports && control && ports != PRIMARY &&
                ports != SECONDARY)
                search_channel(disks, ports, control + PCI_CONTROL_OFFSET);
        }
    }
    search_channel(disks, PRIMARY, PRIMARY + LEGACY_CONTROL_OFFSET);
    search_channel(disks, SECONDARY, SECONDARY + LEGACY_CONTROL_OFFSET);
}
