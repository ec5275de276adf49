/* Seeded random numbers, the same on every machine. */
#pragma once

#include <stdint.h>

struct dice {
    uint64_t state; /* any seed */
};

static inline uint32_t dice_roll(struct dice *dice)
{
    dice->state = dice->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(dice->state >> 32);
}

/* Both ends included. */
static inline int dice_between(struct dice *dice, int low, int high)
{
    return low + (int)((uint64_t)dice_roll(dice) * ((uint32_t)high - (uint32_t)low + 1) >> 32);
}
