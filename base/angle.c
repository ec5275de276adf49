#include "base/angle.h"

#include <stdbool.h>

/* The angle of a slope in the first octant. */
static angle octant_angle(uint32_t rise, uint32_t run)
{
    uint32_t slope = run < 512 ? ANGLE_SLOPES : (rise << 3) / (run >> 8);
    return angle_arctangents[slope < ANGLE_SLOPES ? slope : ANGLE_SLOPES];
}

angle angle_of(fixed x, fixed y)
{
    if (x == 0 && y == 0)
        return 0;
    fixed across = int_abs(x), up = int_abs(y);
    bool shallow = across > up;
    angle part = shallow ? octant_angle(up, across) : octant_angle(across, up);

    /* Demo quirk: three of the four octants that count backwards start one unit short. */
    if (x >= 0 && y >= 0)
        return shallow ? part : ANGLE_90 - 1 - part;
    if (x >= 0)
        return shallow ? -part : ANGLE_270 + part;
    if (y >= 0)
        return shallow ? ANGLE_180 - 1 - part : ANGLE_90 + part;
    return shallow ? ANGLE_180 + part : ANGLE_270 - 1 - part;
}

angle angle_from_degrees(int degrees)
{
    return (angle)(((int64_t)(degrees % 360) << 32) / 360);
}

int angle_to_degrees(angle a)
{
    return (int)(((uint64_t)a * 360 + ANGLE_180) >> 32) % 360;
}
