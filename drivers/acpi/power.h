/* ACPI's fixed hardware: the switch that turns the machine off, and the timer beside it. */
#pragma once

#include "drivers/acpi/tables.h"

enum { ACPI_TIMER_HERTZ = 3579545, ACPI_TIMER_MASK = 0xffffff };

/* The port whose low 24 bits count up, or zero if there is none that does. */
uint16_t acpi_timer_port(const struct acpi *acpi);

/* Each returns only if it did not work. */
void acpi_power_off(const struct acpi *acpi);
void acpi_restart(const struct acpi *acpi);
