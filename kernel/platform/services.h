/* This folder implements base/platform.h, one part to a file. Each part owns the state of its
 * drivers, and kernel_main starts them in the order below. */
#pragma once

#include "base/boot_info.h"
#include "drivers/acpi/tables.h"
#include "drivers/disk/disk.h"

void log_start(void);
void video_start(const struct boot_framebuffer *mode);
void memory_start(const struct boot_info *boot);
void clock_start(const struct acpi *acpi);
void input_start(void);
void files_start(struct disk *disk);
void sound_devices_start(void);

/* Lets what the game has stopped feeding fall silent. Cheap, and safe in an interrupt: whatever may
 * keep the game away for long calls it every tenth of a second or so. */
void sound_devices_tend(void);
void sound_devices_stop(void);

/* Runs `work`, which calls the BIOS, with the timer at the rate that a BIOS counts its delays by.
 * The clock keeps time meanwhile. */
void clock_lend_to_bios(void (*work)(void *context), void *context);

/* Puts the machine's last words on the screen and on COM1. */
void halt_announce(const char *title, const char *text);
_Noreturn void halt_for_good(void);
