/* Chooses each facet's texels and drawer, and has it drawn. */
#include "render/polygon/perspective.h"

enum {
    COARSEST = 10,            /* of a liquid's coordinates */
    FRAME_MILLISECONDS = 200, /* of an animated texture */
    FRAMES_MOST = 10,
};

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

    const int32_t most = (1 << (PERSPECTIVE_RANGE_BITS + RUN_BITS)) - 1;
    struct perspective perspective = {
        .low = -most, .u_high = most, .v_high = most, .drawer = renderer->drawers->tiled};
    float reach = facet->farthest * space_length(renderer->lens.corner.at) / (1 << LENS_DEPTH_BITS);
    float range = reach * texels_per_unit + int_max(tile->width, tile->height);
    while (perspective.coarseness < COARSEST &&
           range > 1 << (PERSPECTIVE_RANGE_BITS + level + perspective.coarseness))
        perspective.coarseness++;

    perspective_find(renderer, facet, at_eye, level, &perspective);
    perspective_draw(
        renderer, facet, &perspective,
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
    perspective_find(renderer, facet, at_eye, level, &perspective);
    perspective_draw(renderer, facet, &perspective, surface);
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
