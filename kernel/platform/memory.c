/* One heap over all the usable memory between the kernel's end and 4 GiB. */
#include "base/platform.h"
#include "base/report.h"
#include "kernel/heap.h"
#include "kernel/memory_map.h"
#include "kernel/platform/services.h"

extern char kernel_end[]; /* from linker.ld */

static struct heap heap;

void memory_start(const struct boot_info *boot)
{
    struct memory_run run = {.end = (uintptr_t)kernel_end};
    while (memory_map_next(boot, run.end, &run) && run.start < UINTPTR_MAX) {
        uint64_t end = run.end < UINTPTR_MAX ? run.end : UINTPTR_MAX;
        heap_add_region(&heap, (void *)(uintptr_t)run.start, (size_t)(end - run.start));
    }
}

void memory_report(void)
{
    report_add("memory", "%zu KiB free", heap.free_bytes / 1024);
}

void *platform_allocate(size_t size)
{
    return heap_allocate(&heap, size);
}

void platform_free(void *memory)
{
    heap_free(&heap, memory);
}

size_t platform_memory_left(void)
{
    return heap.free_bytes;
}
