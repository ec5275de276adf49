/* How loud a sound is in each ear, by DOOM's figures. */
#pragma once

#include <stdbool.h>

#include "audio/stereo.h"
#include "base/angle.h"

/* Two gains. Both are zero for a sound that is out of earshot. */
struct placing {
    int left, right;
};

#define PLACING_CENTRE ((struct placing){GAIN_ONE / 2, GAIN_ONE / 2})

struct listener {
    fixed x, y;
    angle heading;
    bool hears_all; /* in a boss's level nothing is out of earshot */
};

struct placing placing_of(const struct listener *listener, fixed x, fixed y);

static inline bool placing_is_audible(struct placing placing)
{
    return placing.left > 0 || placing.right > 0;
}
