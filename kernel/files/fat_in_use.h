/* Which sectors of a volume are worth copying to memory: all but free space and spare files. */
#pragma once

#include "base/boot_info.h"
#include "kernel/files/fat_volume.h"

typedef LIST(struct boot_extent) extent_list;

/* Adds them in ascending order, without addresses. */
bool fat_in_use(const struct fat_volume *volume, extent_list *extents, struct error *error);
