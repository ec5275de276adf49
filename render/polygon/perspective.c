/* The arithmetic of perspective: in floating point for a facet, and in integers for its spans. */
#include "render/polygon/perspective.h"

enum {
    NEAREST_BITS = 30,    /* 1/z at the facet's nearest corner is 2 to this power, */
    FARTHEST_BITS = 16,   /* and is not let below this, */
    RECIPROCAL_BITS = 46, /* which keeps its reciprocal within 31 bits */
    QUOTIENT_SHIFT = RECIPROCAL_BITS - PERSPECTIVE_RANGE_BITS - RUN_BITS,
    SHORTEST_RUN_BITS = 2,
};

_Static_assert(1 << PERSPECTIVE_RANGE_BITS == POLYGON_SURFACE_SIDE_MOST,
               "a coordinate spans a surface");

struct exact_slope {
    double at, across, down;
};

/* ---- Once a facet ---- */

/* How a direction's product with each pixel's ray varies, times `factor`. */
static struct exact_slope along_rays(const struct lens *lens, const float direction[3],
                                     double factor)
{
    return (struct exact_slope){space_dot(direction, lens->corner.at) * factor,
                                space_dot(direction, lens->across.at) * factor,
                                space_dot(direction, lens->down.at) * factor};
}

void frame_find_nearness(const struct polygon_renderer *renderer, struct facet *facet)
{
    const double least = 1.0 / 256;
    const struct polygon_world *world = renderer->world;
    const struct polygon_face *face = &world->faces[facet->face];
    const struct polygon_plane *plane = &world->nodes[face->node].plane;
    double facing = face->side ? 1 : -1;
    double distance = (plane->distance - space_dot(plane->normal, renderer->lens.eye.at)) * facing;
    double factor =
        facing * (double)(1ll << COVERAGE_NEARNESS_BITS) / (distance > least ? distance : least);
    struct exact_slope slope = along_rays(&renderer->lens, plane->normal, factor);
    facet->nearness = (struct coverage_nearness){space_round(slope.at), space_round(slope.across),
                                                 space_round(slope.down)};
}

/* Exact at the facet's own corner, so that the rounding of the steps has less far to add up. */
static struct slope rounded(struct exact_slope slope, const struct facet *facet)
{
    int x = facet->bounds.left, y = facet->bounds.top;
    int32_t across = (int32_t)space_round(slope.across), down = (int32_t)space_round(slope.down);
    int32_t there = (int32_t)space_round(slope.at + slope.across * x + slope.down * y);
    return (struct slope){there - across * x - down * y, across, down};
}

/* A pixel's texel is the eye's, plus z times the axis's product with the pixel's ray. */
void perspective_find(const struct polygon_renderer *renderer, const struct facet *facet,
                      const double at_eye[2], int level, struct perspective *perspective)
{
    const struct polygon_world *world = renderer->world;
    const struct polygon_mapping *mapping = &world->mappings[world->faces[facet->face].mapping];
    double scale = (double)facet->nearest * (1 << (NEAREST_BITS - LENS_DEPTH_BITS));
    double to_w = scale * (1.0 / (1ll << COVERAGE_NEARNESS_BITS));
    struct exact_slope w = {facet->nearness.at * to_w, facet->nearness.across * to_w,
                            facet->nearness.down * to_w};
    perspective->w = rounded(w, facet);

    double unit = 1.0 / (1 << (PERSPECTIVE_RANGE_BITS + level + perspective->coarseness));
    for (int axis = 0; axis < 2; axis++) {
        struct exact_slope slope = along_rays(&renderer->lens, mapping->axes[axis], scale * unit);
        double start = at_eye[axis] * unit;
        slope.at += start * w.at, slope.across += start * w.across, slope.down += start * w.down;
        *(axis ? &perspective->v : &perspective->u) = rounded(slope, facet);
    }
}

/* ---- Once a span ---- */

static inline int32_t slope_at(struct slope slope, int x, int y)
{
    return slope.at + slope.across * x + slope.down * y;
}

struct texel_place {
    int32_t u, v;
};

static inline struct texel_place divide(const struct perspective *perspective, int32_t w, int32_t u,
                                        int32_t v)
{
    int32_t z = int_narrow_divide(1ll << RECIPROCAL_BITS, int_max(w, 1 << FARTHEST_BITS));
    u = int_clamp((int32_t)((int64_t)u * z >> QUOTIENT_SHIFT), perspective->low,
                  perspective->u_high);
    v = int_clamp((int32_t)((int64_t)v * z >> QUOTIENT_SHIFT), perspective->low,
                  perspective->v_high);
    return (struct texel_place){u << perspective->coarseness, v << perspective->coarseness};
}

/* A straight line strays from the true curve by n * n * |step| / 4w pixels in a run of n. This is
 * the longest power of two that keeps it to about half a pixel. */
static inline int run_bits(int32_t w, int32_t step)
{
    int ratio_bits = __builtin_clz(int_abs(step) | 1) - __builtin_clz(int_max(w, 1));
    return int_clamp((ratio_bits + 1) / 2, SHORTEST_RUN_BITS, __builtin_ctz(RUN_LONGEST));
}

/* Steps are rounded towards zero, so that a run cannot overshoot the texels. */
static inline int32_t step_of(int32_t distance, int bits)
{
    return (distance + (distance >> 31 & ((1 << bits) - 1))) >> bits;
}

static inline void add_runs(struct polygon_renderer *renderer,
                            const struct perspective *perspective, const struct coverage_span *span)
{
    uint8_t *target = renderer->canvas.pixels + span->y * renderer->canvas.pitch + span->left;
    int32_t w = slope_at(perspective->w, span->left, span->y), w_step = perspective->w.across;
    int32_t u = slope_at(perspective->u, span->left, span->y), u_step = perspective->u.across;
    int32_t v = slope_at(perspective->v, span->left, span->y), v_step = perspective->v.across;
    struct texel_place from = divide(perspective, w, u, v), to;
    int left = span->right - span->left;
    int bits = run_bits(int_min(w, w + w_step * (left - 1)), w_step), length = 1 << bits;

    for (; left > length; left -= length, target += length, from = to) {
        w += w_step << bits, u += u_step << bits, v += v_step << bits;
        to = divide(perspective, w, u, v);
        *frame_add_run(renderer, perspective->drawer) =
            (struct polygon_run){target,
                                 length,
                                 from.u,
                                 from.v,
                                 step_of(to.u - from.u, bits),
                                 step_of(to.v - from.v, bits)};
    }

    /* The last run aims at its own last pixel, since the one after is off the face. */
    int steps = left - 1, divisor = int_max(steps, 1);
    to = divide(perspective, w + w_step * steps, u + u_step * steps, v + v_step * steps);
    *frame_add_run(renderer, perspective->drawer) = (struct polygon_run){
        target, left, from.u, from.v, (to.u - from.u) / divisor, (to.v - from.v) / divisor};
}

void frame_flush(struct polygon_renderer *renderer, polygon_drawer *drawer)
{
    if (renderer->batch.count > 0)
        drawer(&renderer->batch);
    renderer->batch.count = 0;
}

void perspective_draw(struct polygon_renderer *renderer, const struct facet *facet,
                      const struct perspective *perspective, struct surface surface)
{
    renderer->batch = (struct polygon_batch){renderer->runs, 0,
                                             surface.texels, surface.width,
                                             surface.height, renderer->world->palette->clear};
    const struct coverage_span *spans = renderer->coverage.spans.items;
    for (int i = facet->first_span; i != COVERAGE_END; i = spans[i].next_in_facet) {
        if (spans[i].left < spans[i].right)
            add_runs(renderer, perspective, &spans[i]);
    }
    frame_flush(renderer, perspective->drawer);
}
