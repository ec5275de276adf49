/* Turns on the boot options that the player has asked for. */
#pragma once

#include "base/boot_info.h"

/* Looks for the S key. Call it before any driver takes the keyboard. */
void options_read_keyboard(const struct boot_info *boot);

/* Adds the words in BOOT.CFG and what safe mode implies, and reports them all. */
void options_start(const struct boot_info *boot);
