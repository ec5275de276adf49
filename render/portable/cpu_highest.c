/* A build without the assembly drawers runs only their C twins. */
#include "render/cpu.h"

enum cpu_level cpu_highest(void)
{
    return CPU_PORTABLE;
}
