/* The log and clock of base/platform.h. Time passes only as it is looked at, so a run repeats. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"

enum { MICROSECONDS_A_LOOK = 1000 };

static bool shows_log;
static uint64_t now;

void fuzz_system_reset(bool logs)
{
    shows_log = logs;
    now = 0;
}

void platform_log(const char *line)
{
    if (shows_log)
        fprintf(stderr, "%s\n", line);
}

void platform_panic(const char *cause)
{
    fprintf(stderr, "panic: %s\n", cause);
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
    return now += MICROSECONDS_A_LOOK;
}

void platform_sleep_until(uint64_t microseconds)
{
    if (microseconds > now)
        now = microseconds;
}
