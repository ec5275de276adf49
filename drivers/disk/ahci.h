/* SATA disks on AHCI controllers, polled, a command at a time. A port that serves a BIOS is only
 * borrowed for each command and then put back as it was, so INT 13h goes on working. */
#pragma once

#include "drivers/disk/ata_drive.h"

enum { AHCI_MOST_DISKS = 16 };

struct ahci_disk {
    struct ata_drive drive;
    void *registers; /* the controller's */
    uint32_t port;   /* the offset of the port's among them */
    struct ahci_memory *memory;
    bool serves_bios;
};

struct ahci_disks {
    struct ahci_disk items[AHCI_MOST_DISKS];
    int count;
};

/* Finds the disks whose links the firmware has brought up. Call it once. */
void ahci_find(struct ahci_disks *disks, bool serves_bios);
