/* IDE disks, and SATA disks whose controller poses as IDE, by polled programmed I/O. Nothing is
 * reset or reconfigured, so a BIOS can go on using the same disks between our commands. */
#pragma once

#include "drivers/disk/ata_drive.h"

enum { ATA_MOST_DISKS = 12 };

struct ata_disk {
    struct ata_drive drive;
    uint16_t ports, control_port;
    uint8_t selector; /* master or slave */
};

struct ata_disks {
    struct ata_disk items[ATA_MOST_DISKS];
    int count;
};

/* Looks at the two channels of the PC/AT and at those of each PCI controller. */
void ata_find(struct ata_disks *disks);
