/* Follows ATA/ATAPI-7 volume 2, section 11 (the protocols), and the PCI IDE Controller
 * Specification 1.0. */
#include "drivers/disk/ata.h"

#include "drivers/hardware.h"
#include "drivers/pci.h"

enum { DATA, CAUSE, COUNT, ADDRESS, DEVICE = 6, STATUS, COMMAND = STATUS }; /* ports */
enum { CONTROL_USUAL = 0x08, CONTROL_NO_INTERRUPT = 0x02 };
enum { MASTER = 0xa0, SLAVE = 0xb0, FLOATING = 0x7f };
enum { PRIMARY = 0x1f0, SECONDARY = 0x170, LEGACY_CONTROL_OFFSET = 0x206 };
enum { PCI_STORAGE = 1, PCI_IDE = 1, PCI_CONTROL_OFFSET = 2 };

/* The status may be stale for 400 ns after a write; each of these reads takes 100 at least. */
static void settle(const struct ata_disk *ata)
{
    for (int i = 0; i < 4; i++)
        port_read8(ata->control_port);
}

static bool is_absent(const struct ata_disk *ata)
{
    settle(ata);
    return (port_read8(ata->control_port) & FLOATING) == FLOATING;
}

/* Waits for the disk to finish what it is doing, and to want data or not. */
static enum ata_outcome await(struct ata_disk *ata, uint8_t wanted, uint32_t limit)
{
    if (is_absent(ata) || !port_wait(ata->control_port, ATA_BUSY, 0, limit))
        return ATA_TIMED_OUT;
    if ((port_read8(ata->ports + STATUS) & (ATA_FAILED | ATA_FAULT | ATA_WANTS_DATA)) == wanted)
        return ATA_DONE;
    ata->drive.cause = port_read8(ata->ports + CAUSE);
    return ATA_ERROR;
}

static bool issue(const struct ata_disk *ata, const struct ata_task *task)
{
    port_write8(ata->ports + DEVICE, ata->selector | task->device);
    if (is_absent(ata) ||
        !port_wait(ata->control_port, ATA_BUSY | ATA_WANTS_DATA, 0, ATA_IDENTIFY_LIMIT))
        return false;
    port_write8(ata->control_port, CONTROL_USUAL | CONTROL_NO_INTERRUPT);
    for (int half = task->is_extended; half >= 0; half--) { /* each register holds two bytes */
        port_write8(ata->ports + COUNT, half ? 0 : task->count);
        for (int i = 0; i < 3; i++)
            port_write8(ata->ports + ADDRESS + i, task->address[3 * half + i]);
    }
    port_write8(ata->ports + COMMAND, task->command);
    return true;
}

static void take_sector(const struct ata_disk *ata, uint8_t *in)
{
    for (int i = 0; i < DISK_SECTOR_SIZE; i += 2) {
        uint16_t word = port_read16(ata->ports + DATA);
        in[i] = (uint8_t)word;
        in[i + 1] = word >> 8;
    }
}

static void give_sector(const struct ata_disk *ata, const uint8_t *out)
{
    for (int i = 0; i < DISK_SECTOR_SIZE; i += 2)
        port_write16(ata->ports + DATA, out[i] | out[i + 1] << 8);
}

static enum ata_outcome move_data(struct ata_disk *ata, const struct ata_task *task, uint8_t *in,
                                  const uint8_t *out)
{
    for (int at = 0; at < task->count * DISK_SECTOR_SIZE; at += DISK_SECTOR_SIZE) {
        enum ata_outcome outcome = await(ata, ATA_WANTS_DATA, ata_time_limit(task));
        if (outcome != ATA_DONE)
            return outcome;
        if (in)
            take_sector(ata, in + at);
        else
            give_sector(ata, out + at);
    }
    return await(ata, 0, ata_time_limit(task));
}

static enum ata_outcome run(struct ata_drive *drive, const struct ata_task *task, uint8_t *in,
                            const uint8_t *out)
{
    struct ata_disk *ata = (struct ata_disk *)drive;
    if (!issue(ata, task))
        return ATA_NOT_READY;
    enum ata_outcome outcome = move_data(ata, task, in, out);
    port_write8(ata->control_port, CONTROL_USUAL); /* a BIOS waits for the interrupt */
    return outcome;
}

/* A CD drive refuses IDENTIFY DEVICE, and an empty place never asks for data. */
static void search_channel(struct ata_disks *disks, uint16_t ports, uint16_t control_port)
{
    for (int slave = 0; slave < 2 && disks->count < ATA_MOST_DISKS; slave++) {
        struct ata_disk *ata = &disks->items[disks->count];
        *ata = (struct ata_disk){{.run = run}, ports, control_port, slave ? SLAVE : MASTER};
        disks->count += ata_drive_start(&ata->drive);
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
