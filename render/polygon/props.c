/* What the world's tree cannot put in order, and so goes by depth: props and veils. */
#include "render/polygon/frame.h"

/* ---- Veils ---- */

void frame_note_veil(struct polygon_renderer *renderer, int face, int prop)
{
    struct frame_veil *veil = LIST_ADD(&renderer->veils);
    if (veil)
        *veil = (struct frame_veil){face, prop};
    else
        renderer->coverage.starved = true;
}

/* Judged in the middle of where their bounds overlap. */
static bool is_in_front(const struct facet *a, const struct facet *b)
{
    int left = int_max(a->bounds.left, b->bounds.left), top = int_max(a->bounds.top, b->bounds.top);
    int right = int_min(a->bounds.right, b->bounds.right);
    int bottom = int_min(a->bounds.bottom, b->bounds.bottom);
    int x = (left + right) / 2, y = (top + bottom) / 2;
    return left < right && top < bottom &&
           coverage_nearness_at(a, x, y) > coverage_nearness_at(b, x, y);
}

/* The world's own veils come first, and already in order. */
static void file_veil(struct polygon_renderer *renderer, int facet)
{
    const struct facet *facets = renderer->coverage.facets.items;
    int count = renderer->veil_facets.count;
    if (!LIST_RESERVE(&renderer->veil_facets, 1)) {
        renderer->coverage.starved = true;
        return;
    }
    int *order = renderer->veil_facets.items;
    int place = facets[facet].prop == POLYGON_NONE ? count : 0;
    while (place < count && !is_in_front(&facets[facet], &facets[order[place]]))
        place++;
    memmove(order + place + 1, order + place, (size_t)(count - place) * sizeof *order);
    order[place] = facet;
    renderer->veil_facets.count++;
}

/* ---- Props ---- */

static void claim_nearer(struct polygon_renderer *renderer, int face, int prop, bool opaque)
{
    struct coverage *coverage = &renderer->coverage;
    struct facet *facet = frame_trace_face(renderer, face)
                              ? coverage_add_facet(coverage, &renderer->outline, face, prop)
                              : NULL;
    if (!facet)
        return;
    frame_find_nearness(renderer, facet);
    outline_scan(&renderer->outline);
    coverage_claim_nearer(coverage, renderer->outline.rows, opaque);
    if (facet->first_span == COVERAGE_END)
        coverage->facets.count--;
    else if (!opaque)
        file_veil(renderer, coverage->facets.count - 1);
}

static bool is_in_a_cell_seen(const struct polygon_renderer *renderer,
                              const struct polygon_prop *prop)
{
    struct lattice_point displacement = lattice_place(prop->displacement.at);
    struct lattice_box box = renderer->lattice.models[prop->model];
    for (int axis = 0; axis < 3; axis++) {
        box.low.at[axis] += displacement.at[axis];
        box.high.at[axis] += displacement.at[axis];
    }
    for (int i = 0; i < renderer->cells_seen_count; i++) {
        const struct lattice_box *cell = &renderer->lattice.cells[renderer->cells_seen[i]];
        int axis = 0;
        while (axis < 3 && box.low.at[axis] <= cell->high.at[axis] &&
               box.high.at[axis] >= cell->low.at[axis])
            axis++;
        if (axis == 3)
            return true;
    }
    return renderer->cells_seen_count == 0;
}

static void add_prop(struct polygon_renderer *renderer, int prop)
{
    const struct polygon_world *world = renderer->world;
    const struct polygon_model *model = &world->models[renderer->scene->props[prop].model];
    const struct lattice_node *nodes = renderer->lattice.nodes;
    struct lens_rectangle bounds;
    if (model->root < 0 || !is_in_a_cell_seen(renderer, &renderer->scene->props[prop]))
        return;
    lens_place(&renderer->lens, frame_eye_for(renderer, prop));
    if (!lens_bound(&renderer->lens, &nodes[model->root].bounds, &bounds))
        return;

    for (int i = model->faces.first; i < model->faces.first + model->faces.count; i++) {
        const struct polygon_face *face = &world->faces[i];
        if (face->side != (lattice_height(&nodes[face->node], &renderer->lens.lattice_eye) < 0))
            continue;
        if (frame_texture(world, i)->kind == POLYGON_MASKED)
            frame_note_veil(renderer, i, prop);
        else
            claim_nearer(renderer, i, prop, true);
    }
}

void frame_add_props(struct polygon_renderer *renderer)
{
    for (int prop = 0; prop < renderer->scene->prop_count; prop++)
        add_prop(renderer, prop);

    const struct frame_veil *veils = renderer->veils.items;
    for (int i = 0; i < renderer->veils.count; i++) {
        if (i == 0 || veils[i].prop != veils[i - 1].prop)
            lens_place(&renderer->lens, frame_eye_for(renderer, veils[i].prop));
        claim_nearer(renderer, veils[i].face, veils[i].prop, false);
    }
}
