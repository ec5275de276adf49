/* Makes sense of the firmware's memory map, whose ranges come in any order and may overlap. */
#pragma once

#include <stdbool.h>

#include "base/boot_info.h"

struct memory_run {
    uint64_t start, end;
};

/* Finds the first run at or above `from` that some range calls usable and none reserves. */
bool memory_map_next(const struct boot_info *boot, uint64_t from, struct memory_run *run);
