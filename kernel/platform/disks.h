/* The machine's disks, and which way leads to the one that it booted from. */
#pragma once

#include "base/boot_info.h"
#include "kernel/files/fat_volume.h"

/* Gives the boot volume for reading. It stays valid whichever way the sectors come later. */
struct disk *disks_start(const struct boot_info *boot);

/* Once the boot options are known: marks the boot disk, starts our own drivers, USB among them, and
 * reports whether saves will last. `volume` is NULL if it could not be mounted. */
void disks_take_over(const struct fat_volume *volume);

/* See boot_disk_claim. */
struct disk *disks_claim(struct error *error);
