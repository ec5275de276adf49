/* Angles, without a maths library. */
#include "render/polygon/space.h"

enum { SINE_LAST_POWER = 13 };

float space_sine(angle a)
{
    const double radians_per_step = 3.14159265358979323846 / ANGLE_180;
    bool facing_west = a + ANGLE_90 > ANGLE_180;
    double x = (int32_t)(facing_west ? ANGLE_180 - a : a) * radians_per_step;

    /* Taylor's series, from its last term inwards. */
    double sum = 1;
    for (int power = SINE_LAST_POWER; power > 1; power -= 2)
        sum = 1 - sum * x * x / (power * (power - 1));
    return (float)(x * sum);
}

angle space_angle(float degrees)
{
    return (angle)space_round(degrees * (ANGLE_180 / 180.0));
}

struct space_axes space_axes(struct space_attitude attitude)
{
    float east = space_cosine(attitude.yaw), north = space_sine(attitude.yaw);
    float level = space_cosine(attitude.pitch), rise = space_sine(attitude.pitch);
    float upright = space_cosine(attitude.roll), lean = space_sine(attitude.roll);
    struct polygon_point right = {{north, -east, 0}}, up = {{-east * rise, -north * rise, level}};
    return (struct space_axes){
        .forward = {{east * level, north * level, rise}},
        .right = space_along(space_scale(right, upright), up, -lean),
        .up = space_along(space_scale(up, upright), right, lean),
    };
}
