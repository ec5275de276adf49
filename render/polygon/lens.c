/* Sets the lens up for a canvas and for a frame. */
#include "render/polygon/lens.h"

/* As in the sector renderer, DOOM's screen spans 90 degrees, and no screen more than about 150. */
void lens_fit(struct lens *lens, const struct canvas *canvas)
{
    lens->width = canvas->width;
    lens->height = canvas->height;
    lens->focal_x =
        (float)int_clamp(canvas->classic_width, canvas->width / 4 + 1, canvas->width) / 2;
    lens->focal_y = (float)canvas->height * CLASSIC_WIDTH / (2 * CLASSIC_HEIGHT);
}

void lens_aim(struct lens *lens, struct space_attitude attitude)
{
    struct space_axes axes = space_axes(attitude);
    lens->across = space_scale(axes.right, 1 / lens->focal_x);
    lens->down = space_scale(axes.up, -1 / lens->focal_y);
    lens->corner = space_along(axes.forward, lens->across, (float)(1 - lens->width) / 2);
    lens->corner = space_along(lens->corner, lens->down, (float)(1 - lens->height) / 2);

    struct polygon_point stretch = {
        {lens->focal_x / lens->width, lens->focal_y / lens->height, 0.5f}};
    lens->to_view[0] = lattice_direction(space_scale(axes.right, stretch.at[0]).at);
    lens->to_view[1] = lattice_direction(space_scale(axes.up, -stretch.at[1]).at);
    lens->to_view[2] = lattice_direction(space_scale(axes.forward, stretch.at[2]).at);
    memcpy(lens->stretch, lattice_direction(stretch.at).at, sizeof lens->stretch);
}

void lens_place(struct lens *lens, struct polygon_point eye)
{
    lens->eye = eye;
    lens->lattice_eye = lattice_place(eye.at);
    lens->placing++;
}

/* Goes by the box round the ball in view space. */
bool lens_bound(const struct lens *lens, const struct lattice_ball *ball,
                struct lens_rectangle *rectangle)
{
    struct lattice_point centre = lens_view(lens, &ball->centre);
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        int32_t radius =
            (int32_t)((int64_t)ball->radius * lens->stretch[axis] >> LATTICE_DIRECTION_BITS);
        low[axis] = centre.at[axis] - radius;
        high[axis] = centre.at[axis] + radius;
    }
    int32_t near = int_max(low[2], 1), far = high[2];
    if (far <= 0 || int_max(low[0], low[1]) > far || int_min(high[0], high[1]) < -far)
        return false;

    int first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        int pixels = axis ? lens->height : lens->width;
        first[axis] = fixed_whole(lens_project(low[axis], low[axis] < 0 ? near : far, pixels));
        end[axis] = fixed_whole(lens_project(high[axis], high[axis] > 0 ? near : far, pixels));
        end[axis] = int_min(end[axis] + 1, pixels);
    }
    *rectangle = (struct lens_rectangle){first[0], first[1], end[0], end[1]};
    return true;
}
