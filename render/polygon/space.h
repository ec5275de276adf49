/* Arithmetic on points and directions, for code that runs only where there is an FPU. */
#pragma once

#include <string.h>

#include "base/angle.h"
#include "world/polygon/world.h"

enum { SPACE_UP = 2 }; /* the axis */

static inline struct polygon_point space_point(const float at[3])
{
    return (struct polygon_point){{at[0], at[1], at[2]}};
}

static inline struct polygon_point space_scale(struct polygon_point a, float factor)
{
    return (struct polygon_point){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor}};
}

/* a + b * factor */
static inline struct polygon_point space_along(struct polygon_point a, struct polygon_point b,
                                               float factor)
{
    return (struct polygon_point){
        {a.at[0] + b.at[0] * factor, a.at[1] + b.at[1] * factor, a.at[2] + b.at[2] * factor}};
}

static inline struct polygon_point space_add(struct polygon_point a, struct polygon_point b)
{
    return space_along(a, b, 1);
}

static inline struct polygon_point space_subtract(struct polygon_point a, struct polygon_point b)
{
    return space_along(a, b, -1);
}

static inline double space_dot(const float a[3], const float b[3])
{
    return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2];
}

static inline float space_length(const float a[3])
{
    return (float)__builtin_sqrt(space_dot(a, a));
}

static inline float space_clamp(float value, float low, float high)
{
    return value > low ? (value < high ? value : high) : low;
}

static inline struct polygon_point space_middle(const struct polygon_box *box)
{
    return space_scale(space_add(space_point(box->low), space_point(box->high)), 0.5f);
}

/* The nearest integer to a value within 2^51 of zero. A cast would make an x87 change its rounding
 * mode twice. Adding 1.5 * 2^52 instead leaves the integer in the low bits of the sum. */
static inline int64_t space_round(double value)
{
    double sum = value + 0x1.8p52;
    int64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return bits - 0x4338000000000000;
}

/* Exact at the quarter turns, unlike angle_sine, and smooth enough for any screen. */
float space_sine(angle a);

static inline float space_cosine(angle a)
{
    return space_sine(a + ANGLE_90);
}

angle space_angle(float degrees);

/* Pitch is upwards from level. Roll leans the head to the right. */
struct space_attitude {
    angle yaw, pitch, roll;
};

struct space_axes {
    struct polygon_point forward, right, up;
};

struct space_axes space_axes(struct space_attitude attitude);
