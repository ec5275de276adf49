/* Turns facets into runs.
 *
 * Across a flat face, 1/z is linear on the screen, and so are u/z and v/z. The FPU works the three
 * out once a facet, scaled to make the most of 32 bits. From there on a texel coordinate is one
 * integer division away, and that is done only at the ends of runs. */
#include "render/polygon/frame.h"

enum {
    NEAREST_BITS = 30,    /* 1/z at the facet's nearest corner is 2 to this power, */
    FARTHEST_BITS = 16,   /* and is not let below this */
    RECIPROCAL_BITS = 46, /* which keeps its reciprocal within 31 bits */
    RANGE_BITS = 8,       /* of a whole texel coordinate */
    QUOTIENT_SHIFT = RECIPROCAL_BITS - RANGE_BITS - RUN_BITS,
    COARSEST = 10, /* the most bits of fraction that a liquid gives up for range */

    SHORTEST_RUN_BITS = 2,
    FRAME_MILLISECONDS = 200, /* of an animated texture */
    FRAMES_MOST = 10,
};

_Static_assert(1 << RANGE_BITS == POLYGON_SURFACE_SIDE_MOST, "a coordinate spans a surface");

/* A value at pixel x, y is at + x * across + y * down. It may wrap round outside the facet. */
struct slope {
    int32_t at, across, down;
};

struct exact_slope {
    double at, across, down;
};

struct perspective {
    struct slope w, u, v;        /* 1/z, u/z and v/z */
    int32_t low, u_high, v_high; /* what rounding must not take a coordinate beyond */
    int coarseness;              /* the coordinates are in units of 2 to this power */
    polygon_drawer *drawer;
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

/* A pixel's texel is the eye's, plus z times the axis's product with the pixel's ray. `shrink`
 * is the mip level plus the coarseness. */
static void find_slopes(const struct polygon_renderer *renderer, const struct facet *facet,
                        const double at_eye[2], int shrink, struct perspective *perspective)
{
    const struct polygon_world *world = renderer->world;
    const struct polygon_mapping *mapping = &world->mappings[world->faces[facet->face].mapping];
    double scale = (double)facet->nearest * (1 << (NEAREST_BITS - LENS_DEPTH_BITS));
    double to_w = scale * (1.0 / (1ll << COVERAGE_NEARNESS_BITS));
    struct exact_slope w = {facet->nearness.at * to_w, facet->nearness.across * to_w,
                            facet->nearness.down * to_w};
    perspective->w = rounded(w, facet);

    double unit = 1.0 / (1 << (RANGE_BITS + shrink));
    for (int axis = 0; axis < 2; axis++) {
        struct exact_slope slope = along_rays(&renderer->lens, mapping->axes[axis], scale * unit);
        double start = at_eye[axis] * unit;
        slope.at += start * w.at, slope.across += start * w.across, slope.down += start * w.down;
        *(axis ? &perspective->v : &perspective->u) = rounded(slope, facet);
    }
}

/* The finest level of which a pixel at the facet's nearest corner covers under 1.25 texels. */
static int mip_level(const struct lens *lens, const struct facet *facet, float texels_per_unit)
{
    const float unit = 1.25f * (1 << LENS_DEPTH_BITS);
    int64_t texels = space_round(facet->nearest * texels_per_unit / (lens->focal_x * unit) - 0.5f);
    return texels >= 4 ? 3 : texels >= 2 ? 2 : texels >= 1;
}

static int texture_now(const struct polygon_renderer *renderer, const struct facet *facet,
                       int texture)
{
    const struct polygon_texture *textures = renderer->world->textures;
    if (facet->prop != POLYGON_NONE && renderer->scene->props[facet->prop].alternate)
        texture = textures[texture].alternate;
    int frames[FRAMES_MOST] = {texture}, count = 1;
    for (; count < FRAMES_MOST && textures[frames[count - 1]].next != texture; count++)
        frames[count] = textures[frames[count - 1]].next;
    return frames[renderer->scene->milliseconds / FRAME_MILLISECONDS % count];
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

static void draw_spans(struct polygon_renderer *renderer, const struct facet *facet,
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

/* ---- The kinds of face ---- */

/* A liquid repeats without end, so its coordinates count from the copy of it that is under the eye,
 * and are made as coarse as the distance from there calls for. */
static void paint_liquid(struct polygon_renderer *renderer, const struct facet *facet, int texture,
                         double at_eye[2], float texels_per_unit)
{
    const struct polygon_texture *tile = &renderer->world->textures[texture];
    int level =
        int_max(mip_level(&renderer->lens, facet, texels_per_unit), surfaces_finest_tile(tile));
    at_eye[0] -= (double)space_round(at_eye[0] / tile->width) * tile->width;
    at_eye[1] -= (double)space_round(at_eye[1] / tile->height) * tile->height;

    const int32_t most = (1 << (RANGE_BITS + RUN_BITS)) - 1;
    struct perspective perspective = {
        .low = -most, .u_high = most, .v_high = most, .drawer = renderer->drawers->tiled};
    float reach = facet->farthest * space_length(renderer->lens.corner.at) / (1 << LENS_DEPTH_BITS);
    float range = reach * texels_per_unit + int_max(tile->width, tile->height);
    while (perspective.coarseness < COARSEST &&
           range > 1 << (RANGE_BITS + level + perspective.coarseness))
        perspective.coarseness++;

    find_slopes(renderer, facet, at_eye, level + perspective.coarseness, &perspective);
    draw_spans(renderer, facet, &perspective,
               surfaces_liquid(&renderer->surfaces, texture, level, renderer->scene->milliseconds));
}

static void paint_lit(struct polygon_renderer *renderer, const struct facet *facet, int texture,
                      double at_eye[2], float texels_per_unit)
{
    const struct polygon_face *face = &renderer->world->faces[facet->face];
    int level = mip_level(&renderer->lens, facet, texels_per_unit);
    at_eye[0] -= face->surface_low[0];
    at_eye[1] -= face->surface_low[1];

    struct surface surface =
        surfaces_lit(&renderer->surfaces, facet->face, texture, level, renderer->scene->unlit);
    bool masked = frame_texture(renderer->world, facet->face)->kind == POLYGON_MASKED;
    struct perspective perspective = {
        .u_high = (surface.width << RUN_BITS) - 1,
        .v_high = (surface.height << RUN_BITS) - 1,
        .drawer = masked ? renderer->drawers->masked : renderer->drawers->plain,
    };
    find_slopes(renderer, facet, at_eye, level, &perspective);
    draw_spans(renderer, facet, &perspective, surface);
}

static void paint_face(struct polygon_renderer *renderer, const struct facet *facet)
{
    const struct polygon_world *world = renderer->world;
    const struct polygon_mapping *mapping = &world->mappings[world->faces[facet->face].mapping];
    int kind = world->textures[mapping->texture].kind;
    if (kind == POLYGON_SKY) {
        frame_paint_sky(renderer, facet, mapping->texture);
        return;
    }

    struct polygon_point eye = frame_eye_for(renderer, facet->prop);
    const float *across = mapping->axes[0], *down = mapping->axes[1];
    double at_eye[2] = {space_dot(across, eye.at) + across[3], space_dot(down, eye.at) + down[3]};
    float texels_per_unit = renderer->texel_densities[mapping - world->mappings];
    if (kind == POLYGON_LIQUID)
        paint_liquid(renderer, facet, mapping->texture, at_eye, texels_per_unit);
    else
        paint_lit(renderer, facet, texture_now(renderer, facet, mapping->texture), at_eye,
                  texels_per_unit);
}

static void paint_void(struct polygon_renderer *renderer, const struct facet *facet)
{
    const struct coverage_span *spans = renderer->coverage.spans.items;
    for (int i = facet->first_span; i != COVERAGE_END; i = spans[i].next_in_facet)
        memset(renderer->canvas.pixels + spans[i].y * renderer->canvas.pitch + spans[i].left,
               renderer->black, (size_t)(spans[i].right - spans[i].left));
}

void frame_paint(struct polygon_renderer *renderer)
{
    const struct facet *facets = renderer->coverage.facets.items;
    int opaque_count = renderer->coverage.facets.count - renderer->veil_facets.count;
    for (const struct facet *facet = facets; facet < facets + opaque_count; facet++)
        (facet->face == POLYGON_NONE ? paint_void : paint_face)(renderer, facet);
    for (int i = renderer->veil_facets.count - 1; i >= 0; i--)
        paint_face(renderer, &facets[renderer->veil_facets.items[i]]);
}
