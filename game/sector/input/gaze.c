#include "game/sector/input/gaze.h"

#include "base/numbers.h"

enum {
    STEEPEST = FIXED_ONE * 3 / 4, /* a sheared picture looks wrong beyond this */
    KEY_STEP = FIXED_ONE / 24,
    RETURN_STEP = FIXED_ONE / 8,
    PITCH_PER_SLOPE = 10430, /* 2^32 to the turn, against 2^16 to the radian */
};

static fixed limited(fixed slope)
{
    return int_clamp(slope, -STEEPEST, STEEPEST);
}

void gaze_tic(struct gaze *gaze, const struct intent *intent)
{
    bool by_mouse = intent->mouse_looks;
    int upward = intent_axis(intent, CONTROL_LOOK_UP, CONTROL_LOOK_DOWN);
    gaze->returning |= intent->held[CONTROL_LOOK_AHEAD] || (gaze->by_mouse && !by_mouse);
    gaze->returning &= upward == 0 && gaze->slope != 0;
    gaze->by_mouse = by_mouse;

    fixed from = limited(gaze->slope + intent->pitch / PITCH_PER_SLOPE);
    fixed step = gaze->returning ? int_clamp(-from, -RETURN_STEP, RETURN_STEP) : upward * KEY_STEP;
    gaze->slope = limited(from + step);
    gaze->glide = gaze->slope - from;
}

fixed gaze_slope(const struct gaze *gaze, fixed fraction, int32_t pitch_ahead)
{
    return limited(gaze->slope - fixed_multiply(gaze->glide, FIXED_ONE - fraction) +
                   pitch_ahead / PITCH_PER_SLOPE);
}
