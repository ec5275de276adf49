/* 16.16 fixed point, rounded and saturated as demos require. */
#pragma once

#include "base/numbers.h"

typedef int32_t fixed;

#define FIXED_BITS   16
#define FIXED_ONE    (1 << FIXED_BITS)
#define FIXED(whole) ((fixed)((whole)*FIXED_ONE))

/* Rounds down. */
static inline int fixed_whole(fixed value)
{
    return value >> FIXED_BITS;
}

static inline fixed fixed_multiply(fixed a, fixed b)
{
    return (fixed)((int64_t)a * b >> FIXED_BITS);
}

/* A quotient of 16384 or more, or a division by zero, gives the extreme value of its sign. */
static inline fixed fixed_divide(fixed a, fixed b)
{
    if ((uint32_t)int_abs(a) >> 14 >= (uint32_t)int_abs(b))
        return (a ^ b) < 0 ? INT32_MIN : INT32_MAX;
    return int_narrow_divide((int64_t)a * FIXED_ONE, b);
}
