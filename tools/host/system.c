/* The memory, log and clock of base/platform.h, on POSIX. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/platform.h"
#include "tools/host/scratch.h"

enum { MILLION = 1000 * 1000, ASSUMED_MEMORY = 1024 * 1024 * 1024 };

void *platform_allocate(size_t size)
{
    void *memory;
    return posix_memalign(&memory, 64, size) == 0 ? memory : NULL;
}

void platform_free(void *memory)
{
    free(memory);
}

size_t platform_memory_left(void)
{
    return ASSUMED_MEMORY;
}

void platform_explain_shortage(struct error *error)
{
    (void)error;
}

void platform_log(const char *line)
{
    scratch_print(stderr, line);
    fputc('\n', stderr);
}

void platform_panic(const char *cause)
{
    fprintf(stderr, "sector0: panic: %s\n", cause);
    abort();
}

void platform_restart_on_quit(void)
{
}

bool platform_has_fpu(void)
{
    return true;
}

uint64_t platform_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * MILLION + (uint64_t)now.tv_nsec / 1000;
}

void platform_sleep_until(uint64_t microseconds)
{
    struct timespec then = {microseconds / MILLION, microseconds % MILLION * 1000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &then, NULL);
}
