/* The eye, and the way from a model's points to the screen and back.
 *
 * *View space* has x to the right, y downwards and z ahead, scaled so that the screen shows just
 * the pyramid in which neither |x| nor |y| exceeds z. */
#pragma once

#include "render/canvas.h"
#include "render/polygon/lattice.h"

/* Of fraction in z. One less than the lattice has, which leaves room to stretch y. */
enum { LENS_DEPTH_BITS = LATTICE_BITS - 1 };

/* Pixels, up to but without `right` and `bottom`. */
struct lens_rectangle {
    int left, top, right, bottom;
};

struct lens {
    int width, height;
    float focal_x, focal_y; /* pixels to a unit, one unit ahead */

    /* The ray through pixel x, y is corner + x * across + y * down, and leads one unit ahead. */
    struct polygon_point corner, across, down;

    struct lattice_point to_view[3];
    int32_t stretch[3]; /* the lengths of those three */

    /* A model is moved by moving the eye the other way. */
    struct polygon_point eye;
    struct lattice_point lattice_eye;
    uint32_t placing; /* changes whenever the eye does */
};

void lens_fit(struct lens *lens, const struct canvas *canvas);
void lens_aim(struct lens *lens, struct space_attitude attitude);
void lens_place(struct lens *lens, struct polygon_point eye);

static inline struct lattice_point lens_view(const struct lens *lens,
                                             const struct lattice_point *point)
{
    const int32_t *at = point->at, *eye = lens->lattice_eye.at;
    struct lattice_point way = {{at[0] - eye[0], at[1] - eye[1], at[2] - eye[2]}};
    return (struct lattice_point){{lattice_dot(&lens->to_view[0], &way),
                                   lattice_dot(&lens->to_view[1], &way),
                                   lattice_dot(&lens->to_view[2], &way)}};
}

/* From view space's x or y, and a positive z, to a place on a side of the screen: 0 to `pixels`. */
static inline fixed lens_project(int32_t offset, int32_t z, int pixels)
{
    fixed half = FIXED(pixels) / 2;
    return half + int_narrow_divide((int64_t)int_clamp(offset, -z, z) * half, z);
}

/* A rectangle round all of the ball that is on the screen. False if none of it is. */
bool lens_bound(const struct lens *lens, const struct lattice_ball *ball,
                struct lens_rectangle *rectangle);
