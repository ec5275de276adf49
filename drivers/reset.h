/* Restarting a PC without ACPI's help. */
#pragma once

/* Tries the keyboard controller's line to the processor, then the chipset's register. Returns only
 * if neither worked. */
void reset_by_ports(void);
