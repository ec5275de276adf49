/* What the kernel still asks of a BIOS, through the loader's call gate. After a UEFI boot, or
 * before bios_start, there is no gate and the functions without a result do nothing. */
#pragma once

#include "base/boot_info.h"
#include "drivers/disk/disk.h"

/* Returns the boot volume as INT 13h reads it, or NULL if there is no BIOS. */
struct disk *bios_start(const struct boot_info *boot);

/* In binary-coded decimal. There must be a BIOS. */
void bios_read_calendar(uint32_t *date, uint32_t *time);

/* Stops a floppy drive's motor once it has been idle for a while. Call it often. */
void bios_rest_floppy(void);

/* By APM, for machines older than ACPI. It may never return, even if the machine stays on. */
void bios_power_off(void);
