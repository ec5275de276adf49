/* Floors and ceilings. The walls leave them as strips of columns. Strips of one surface that touch
 * are chained, so that spans are long, and each chain is turned into rows: along a row the depth is
 * constant, and so are the shade and the step through the flat. */
#include <string.h>

#include "render/sector/frame.h"

enum {
    LONGEST_SPAN = 128, /* a span's step has ten bits of fraction; this bounds its drift */
    POSITION_BITS = 10,
};

/* One of a flat's two coordinates: eye + depth * ray. */
struct flat_axis {
    int32_t eye; /* in the bits of a depth's high product with a ray */
    struct ray_product ray;
};

enum { AXIS_BITS = FIXED_BITS + RAY_BITS - 32 };

struct plane {
    struct sector_renderer *renderer;
    struct flat_axis line, along;
    int copy; /* which of a flat's copies has its lines closest to the screen's rows */

    const uint8_t *flat;
    const struct light_ramp *ramp;
    fixed height;
    struct span *next;
};

void plane_add(struct sector_renderer *renderer, struct columns columns, int runs,
               const struct sector *sector, fixed height, picture_id picture)
{
    if (picture == renderer->scene->level->sky_flat) {
        texture_sky(renderer, columns, &renderer->runs.items[runs]);
        return;
    }
    struct strip *strip = LIST_ADD(&renderer->strips);
    if (!strip)
        return;
    *strip = (struct strip){
        .columns = columns,
        .runs = runs,
        .height = height - renderer->camera.z,
        .picture = picture,
        .ramp = lighting_ramp(&renderer->lighting, sector, 0),
        .sibling = renderer->strips_by_column[columns.left],
        .successor = NO_STRIP,
    };
    renderer->strips_by_column[columns.left] = renderer->strips.count - 1;
}

static void chain_strips(struct sector_renderer *renderer)
{
    struct strip *strips = renderer->strips.items, *end = strips + renderer->strips.count;
    for (struct strip *strip = strips; strip < end; strip++) {
        int i = renderer->strips_by_column[strip->columns.right];
        while (i != NO_STRIP &&
               (strips[i].height != strip->height || strips[i].follows ||
                strips[i].picture != strip->picture || strips[i].ramp != strip->ramp))
            i = strips[i].sibling;
        strip->successor = i;
        if (i != NO_STRIP)
            strips[i].follows = true;
    }
    for (struct strip *strip = strips; strip < end; strip++)
        renderer->strips_by_column[strip->columns.left] = NO_STRIP;
}

static void flush(struct plane *plane)
{
    struct span *spans = plane->renderer->spans;
    if (plane->next != spans)
        plane->renderer->drawers->spans(spans, (int)(plane->next - spans), plane->flat);
    plane->next = spans;
}

static inline uint32_t axis_position(const struct flat_axis *axis, fixed depth, int x)
{
    return (uint32_t)(axis->eye + high_product(depth, ray_product_at(axis->ray, x))) >>
           (AXIS_BITS - POSITION_BITS);
}

static inline int32_t axis_step(const struct flat_axis *axis, fixed depth)
{
    enum { DROPPED = AXIS_BITS - POSITION_BITS };
    return (high_product(depth, axis->ray.step) + (1 << DROPPED) / 2) >> DROPPED;
}

static void add_row(struct plane *plane, int y, int right)
{
    struct sector_renderer *renderer = plane->renderer;
    int from_horizon = y - renderer->camera.horizon;
    fixed slope = renderer->row_slopes[from_horizon < 0 ? ~from_horizon : from_horizon];
    fixed depth = fixed_multiply(plane->height, slope);
    uint32_t step = (axis_step(&plane->along, depth) << 16) + axis_step(&plane->line, depth);
    const uint8_t *shade = light_at_depth(plane->ramp, depth);
    uint8_t *row = renderer->canvas->pixels + y * renderer->canvas->pitch;

    for (int x = renderer->span_starts[y]; x < right; x += LONGEST_SPAN) {
        uint32_t position = axis_position(&plane->along, depth, x) << 16 |
                            (axis_position(&plane->line, depth, x) & 0xffff);
        *plane->next =
            (struct span){row + x, shade, position, step, int_min(right - x, LONGEST_SPAN)};
        if (++plane->next == renderer->spans + SPAN_BATCH)
            flush(plane);
    }
}

/* Going from one column to the next, rows that leave the run are finished and rows that join it
 * are begun. */
static inline void change_run(struct plane *plane, int x, struct run old, struct run now)
{
    int16_t *starts = plane->renderer->span_starts;
    for (int y = old.top; y < int_min(old.bottom, now.top); y++)
        add_row(plane, y, x);
    for (int y = int_max(old.top, now.bottom); y < old.bottom; y++)
        add_row(plane, y, x);
    for (int y = now.top; y < int_min(now.bottom, old.top); y++)
        starts[y] = x;
    for (int y = int_max(now.top, old.bottom); y < now.bottom; y++)
        starts[y] = x;
}

static void draw_chain(struct plane *plane, const struct strip *strip)
{
    const struct sector_renderer *renderer = plane->renderer;
    plane->flat = frame_picture(renderer, strip->picture)->texels + plane->copy;
    plane->ramp = strip->ramp;
    plane->height = int_abs(strip->height);

    struct run old = {0, 0};
    for (;; strip = &renderer->strips.items[strip->successor]) {
        const struct run *run = &renderer->runs.items[strip->runs];
        for (int x = strip->columns.left; x < strip->columns.right; x++, run++) {
            if (memcmp(run, &old, sizeof old) != 0) {
                change_run(plane, x, old, *run);
                old = *run;
            }
        }
        if (strip->successor == NO_STRIP)
            break;
    }
    change_run(plane, strip->columns.right, old, (struct run){0, 0});
    flush(plane);
}

void plane_draw_all(struct sector_renderer *renderer)
{
    /* A flat's columns run east and its rows south. */
    const struct camera *camera = &renderer->camera;
    enum { UNIT = 1 << DIRECTION_BITS, EYE_SHIFT = FIXED_BITS - AXIS_BITS };
    struct flat_axis east = {renderer->scene->x >> EYE_SHIFT,
                             camera_rays(camera, (struct direction){UNIT, 0})};
    struct flat_axis south = {-renderer->scene->y >> EYE_SHIFT,
                              camera_rays(camera, (struct direction){0, -UNIT})};
    bool by_rows = int_abs(east.ray.step) > int_abs(south.ray.step);
    struct plane plane = {
        .renderer = renderer,
        .line = by_rows ? south : east,
        .along = by_rows ? east : south,
        .copy = by_rows ? FLAT_SIDE * FLAT_SIDE : 0,
        .next = renderer->spans,
    };

    chain_strips(renderer);
    for (int i = 0; i < renderer->strips.count; i++)
        if (!renderer->strips.items[i].follows)
            draw_chain(&plane, &renderer->strips.items[i]);
}
