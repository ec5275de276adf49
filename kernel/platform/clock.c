/* Time. The PIT interrupts a thousand times a second, to wake the processor. The time itself comes
 * from the best counter there is: ACPI's runs by itself, so a lost interrupt costs nothing; failing
 * that, the PIT's periods are added up. */
#include "base/platform.h"
#include "drivers/acpi/power.h"
#include "drivers/hardware.h"
#include "drivers/timer/pit.h"
#include "kernel/platform/services.h"
#include "kernel/x86/interrupts.h"

enum { PERIOD = PIT_HERTZ / 1000, PERIODS_BETWEEN_READINGS = 256, BIOS_TICKS_ADDRESS = 0x46c };

struct counter {
    const char *name;
    uint32_t (*read)(void); /* with interrupts off */
    uint32_t mask;
    uint32_t step; /* the length of a count, in 2^-32 microseconds */
};

#define STEP_AT(hertz) ((uint32_t)((1000000ull << 32) / (hertz)))

static struct {
    const struct counter *counter;
    uint32_t last_reading;
    uint64_t microseconds;
    uint32_t fraction;

    uint16_t acpi_port;
    uint32_t interrupts, period_start; /* the latter in counts of the PIT */
} clock;

static uint32_t read_acpi_timer(void)
{
    return port_read32(clock.acpi_port);
}

static uint32_t read_pit(void)
{
    /* Between the end of a period and its interrupt, the sum is a whole period short. */
    uint32_t reading = clock.period_start + pit_elapsed(PERIOD);
    return (int32_t)(reading - clock.last_reading) < 0 ? clock.last_reading : reading;
}

static const struct counter acpi_counter = {"ACPI timer", read_acpi_timer, ACPI_TIMER_MASK,
                                            STEP_AT(ACPI_TIMER_HERTZ)};
static const struct counter pit_counter = {"PIT", read_pit, UINT32_MAX, STEP_AT(PIT_HERTZ)};

static void on_interrupt(void)
{
    clock.period_start += PERIOD;
    if (++clock.interrupts % PERIODS_BETWEEN_READINGS == 0)
        platform_microseconds(); /* so that the counter never wraps unseen */
}

void clock_start(const struct acpi *acpi)
{
    pit_start(PERIOD);
    clock.acpi_port = acpi_timer_port(acpi);
    clock.counter = clock.acpi_port ? &acpi_counter : &pit_counter;
    clock.last_reading = clock.counter->read();
    interrupts_attach(PIT_IRQ, on_interrupt);
    log_line("clock: %s", clock.counter->name);
}

void clock_lend_to_bios(void (*work)(void *context), void *context)
{
    const volatile uint32_t *bios_ticks = hardware_map(BIOS_TICKS_ADDRESS, sizeof *bios_ticks);
    bool enabled = interrupts_hold();
    clock.period_start += pit_elapsed(PERIOD);
    pit_start(PIT_LONGEST_PERIOD);
    uint32_t before = *bios_ticks;
    work(context);
    uint32_t ticks = *bios_ticks < before ? 0 : *bios_ticks - before; /* they restart at midnight */
    clock.period_start += ticks * PIT_LONGEST_PERIOD + pit_elapsed(PIT_LONGEST_PERIOD);
    pit_start(PERIOD);
    platform_microseconds();
    interrupts_restore(enabled);
}

uint64_t platform_microseconds(void)
{
    if (!clock.counter)
        return 0;
    bool enabled = interrupts_hold();
    uint32_t reading = clock.counter->read();
    uint32_t counts = (reading - clock.last_reading) & clock.counter->mask;
    uint64_t passed = (uint64_t)counts * clock.counter->step + clock.fraction;
    clock.last_reading = reading;
    clock.fraction = (uint32_t)passed;
    uint64_t now = clock.microseconds += passed >> 32;
    interrupts_restore(enabled);
    return now;
}

void platform_sleep_until(uint64_t microseconds)
{
    while (platform_microseconds() < microseconds)
        interrupts_await();
}
