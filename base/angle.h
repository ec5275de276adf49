/* Angles: 2^32 to the turn, zero to the east, growing anticlockwise. The tables divide the turn
 * into ANGLE_STEPS and hold the value at the middle of each step. */
#pragma once

#include "base/fixed.h"

typedef uint32_t angle;

#define ANGLE_45  0x20000000u
#define ANGLE_90  0x40000000u
#define ANGLE_180 0x80000000u
#define ANGLE_270 0xc0000000u

#define ANGLE_STEPS     8192
#define ANGLE_STEP_BITS 19
#define ANGLE_SLOPES    2048

extern const fixed angle_sines[ANGLE_STEPS * 5 / 4];    /* runs on, to serve as cosines too */
extern const fixed angle_tangents[ANGLE_STEPS / 2];     /* from -90 to 90 degrees */
extern const angle angle_arctangents[ANGLE_SLOPES + 1]; /* of slopes from 0 to 1 */

static inline fixed angle_sine(angle a)
{
    return angle_sines[a >> ANGLE_STEP_BITS];
}

static inline fixed angle_cosine(angle a)
{
    return angle_sines[(a >> ANGLE_STEP_BITS) + ANGLE_STEPS / 4];
}

/* The direction of a vector; zero for the null vector. */
angle angle_of(fixed x, fixed y);

angle angle_from_degrees(int degrees);

/* To the nearest degree, 0 to 359. */
int angle_to_degrees(angle a);
