/* Firmware may leave an IOMMU guarding memory against every device but its own. Ours are given
 * physical addresses, so it is turned off. */
#pragma once

#include "drivers/acpi/tables.h"

/* Every unit of Intel's VT-d and of AMD-Vi; each is reported. */
void iommu_turn_off(const struct acpi *acpi);
