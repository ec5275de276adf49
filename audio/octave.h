/* Powers of two, which is how both pitch and loudness are counted. */
#pragma once

#include "base/fixed.h"

/* 2 to the power of `octaves`, which must be below 15. Right to one part in 5000. */
static inline fixed octave_ratio(fixed octaves)
{
    /* A cubic that meets the curve at both ends of an octave. */
    enum { LINEAR = 45584, SQUARE = 14822, CUBE = 5130 };
    fixed x = octaves & (FIXED_ONE - 1);
    fixed ratio =
        FIXED_ONE + fixed_multiply(x, LINEAR + fixed_multiply(x, SQUARE + fixed_multiply(x, CUBE)));
    int whole = fixed_whole(octaves);
    return whole >= 0 ? ratio << whole : ratio >> int_min(-whole, 31);
}
