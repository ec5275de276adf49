/* Chooses the sector renderer's drawers. */
#pragma once

#include "render/cpu.h"

/* As cpu_choose, for a canvas of this height: the taller, the more its texels are magnified. */
enum cpu_level sector_trial_choose(enum cpu_level wanted, int height);
