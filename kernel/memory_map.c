#include "kernel/memory_map.h"

static uint64_t end_of(const struct boot_memory_range *range)
{
    return range->size > UINT64_MAX - range->address ? UINT64_MAX : range->address + range->size;
}

/* Also gives the next address at which any range starts or ends, and so the answer may change. */
static bool is_usable(const struct boot_info *boot, uint64_t address, uint64_t *next)
{
    bool offered = false, reserved = false;
    *next = UINT64_MAX;
    for (uint32_t i = 0; i < boot->memory_count; i++) {
        const struct boot_memory_range *range = &boot->memory[i];
        uint64_t edge = range->address > address ? range->address : end_of(range);
        if (edge > address && edge < *next)
            *next = edge;
        if (range->address <= address && address < end_of(range)) {
            offered |= range->type == BOOT_MEMORY_USABLE;
            reserved |= range->type != BOOT_MEMORY_USABLE;
        }
    }
    return offered && !reserved;
}

bool memory_map_next(const struct boot_info *boot, uint64_t from, struct memory_run *run)
{
    uint64_t next;
    for (run->start = from; !is_usable(boot, run->start, &next); run->start = next)
        if (next == UINT64_MAX)
            return false;
    run->end = next;
    while (is_usable(boot, run->end, &next))
        run->end = next;
    return true;
}
