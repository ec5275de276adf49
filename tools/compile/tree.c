/* Each node's space, a convex volume, is carried down as the tree grows. Once no piece is left in
 * it the space is all one thing, and its middle tells which. That needs no trust in which way a
 * sliver of a face happens to look. */
#include "tools/compile/tree.h"

#include "tools/compile/splitter.h"

/* Cracks between brushes that are narrower than about twice this are closed. */
#define CRACK (4 * ON_DRAWN)

/* Faces that cross one another multiply far faster than their number. */
enum { NODES_MOST = 4000000 };

struct grower {
    const struct tree_plan *plan;
    struct tree tree;
    int node_count;
    struct obstack *kept, scratch;
    struct plane edges[6];
};

/* What is left to divide at a node. */
struct share {
    struct pieces volume, walls, visible;
    int cell, depth;
};

static struct winding section_of(struct grower *grower, struct pieces volume,
                                 const struct plane *plane)
{
    struct winding section = winding_of_plane(&grower->scratch, plane);
    for (int i = 0; i < volume.count; i++)
        section = winding_behind(&grower->scratch, section, volume.items[i].plane, ON_EXACT);
    return volume.count ? section : (struct winding){0};
}

static void add_piece(struct pieces *pieces, struct piece piece, struct winding winding)
{
    piece.winding = winding;
    if (winding.count)
        pieces->items[pieces->count++] = piece;
}

/* Sorts pieces into those in front, behind and on the plane. Each list has room for one more. */
static void divide(struct grower *grower, struct pieces pieces, const struct plane *plane,
                   double on, struct pieces lists[3])
{
    for (int i = 0; i < 3; i++)
        lists[i] = (struct pieces){
            obstack_alloc(&grower->scratch, (pieces.count + 1) * sizeof(struct piece)), 0};
    for (int i = 0; i < pieces.count; i++) {
        struct piece piece = pieces.items[i];
        struct winding parts[2];
        winding_split(&grower->scratch, piece.winding, plane, on, parts);
        add_piece(&lists[0], piece, parts[0]);
        add_piece(&lists[1], piece, parts[1]);
        if (!parts[0].count && !parts[1].count)
            add_piece(&lists[2], piece, piece.winding);
    }
}

/* A sliver may lie within the plane's thickness and yet face another way. It is too thin to see. */
static struct pieces keep_drawn(struct grower *grower, struct pieces pieces,
                                const struct plane *plane)
{
    struct pieces kept = {TAKE(grower->kept, struct piece, pieces.count), 0};
    for (int i = 0; i < pieces.count; i++) {
        struct piece piece = pieces.items[i];
        if (piece.mapping != POLYGON_NONE &&
            fabs(vector_dot(piece.plane->normal, plane->normal)) > 0.9)
            add_piece(&kept, piece, winding_copy(grower->kept, piece.winding));
    }
    return kept;
}

static struct tree_cell measure(const struct grower *grower, struct pieces volume)
{
    struct tree_cell cell = {.bounds = bounds_empty()};
    for (int i = 0; i < volume.count; i++) {
        struct winding side = volume.items[i].winding;
        cell.bounds = bounds_joined(cell.bounds, winding_bounds(side));
        cell.centre = vector_step(cell.centre, winding_centre(side), 1.0 / volume.count);
        for (int edge = 0; edge < 6; edge++)
            cell.outer |= volume.items[i].plane == &grower->edges[edge];
    }
    return cell;
}

static bool is_inside(const struct tree *draft, struct vector point)
{
    int cell = draft ? tree_cell_at(draft, point) : POLYGON_NONE;
    return !draft || (cell != POLYGON_NONE && draft->cells.items[cell].inside);
}

/* Asks a little way to either side of the middle, across the volume's broadest side. So a sliver is
 * open if it lies along a wall, and closed if it is a crack between two. */
static bool is_open(const struct grower *grower, struct pieces volume, enum stuff last)
{
    struct vector centre = measure(grower, volume).centre, across = {0};
    double broadest = 0;
    for (int i = 0; i < volume.count; i++) {
        double area = winding_area(volume.items[i].winding);
        if (area > broadest)
            broadest = area, across = volume.items[i].plane->normal;
    }
    for (int sign = -1; sign <= 1 && volume.count >= 4; sign += 2) {
        struct vector point = vector_step(centre, across, sign * CRACK);
        if (!shape_holds(grower->plan->shape, point, last, ON_DRAWN) &&
            is_inside(grower->plan->draft, point))
            return true;
    }
    return false;
}

static struct tree_node *grow(struct grower *grower, struct share share);

static void branch(struct grower *grower, struct tree_node *node, struct share share)
{
    void *mark = memory_mark(&grower->scratch);
    node->plane = splitter_choose(share.walls.count ? share.walls : share.visible, share.depth);
    struct winding section = section_of(grower, share.volume, &node->plane);
    if (share.walls.count)
        node->window = winding_copy(grower->kept, section);

    struct pieces volumes[3], walls[3], visible[3];
    divide(grower, share.volume, &node->plane, ON_EXACT, volumes);
    divide(grower, share.walls, &node->plane, ON_DRAWN, walls);
    divide(grower, share.visible, &node->plane, ON_DRAWN, visible);
    node->pieces = keep_drawn(grower, visible[2], &node->plane);
    const struct plane lids[2] = {plane_flipped(node->plane), node->plane};
    for (int side = 0; side < 2; side++) {
        add_piece(&volumes[side], (struct piece){.plane = &lids[side]}, section);
        node->children[side] =
            grow(grower, (struct share){volumes[side], walls[side], visible[side], share.cell,
                                        share.depth + 1});
    }
    memory_release(&grower->scratch, mark);
}

static bool is_closed(const struct tree_node *node)
{
    return !node->children[0] && node->cell == POLYGON_NONE;
}

static struct tree_node *grow(struct grower *grower, struct share share)
{
    struct tree_node *node = TAKE(grower->kept, struct tree_node, 1);
    node->cell = POLYGON_NONE;
    grower->tree.tangled |= share.depth > POLYGON_DEPTH_MOST || ++grower->node_count > NODES_MOST;
    if (grower->tree.tangled)
        return node;

    if (!share.walls.count && share.cell == POLYGON_NONE) {
        if (!is_open(grower, share.volume, STUFF_WALL))
            return node;
        share.cell = APPEND(&grower->tree.cells, measure(grower, share.volume));
    }
    node->cell = share.cell;
    if (share.walls.count || share.visible.count) {
        branch(grower, node, share);
        if (!node->pieces.count && is_closed(node->children[0]) && is_closed(node->children[1]))
            *node = (struct tree_node){.cell = POLYGON_NONE};
    } else if (grower->plan->draft && !is_open(grower, share.volume, STUFF_DETAIL)) {
        node->cell = POLYGON_NONE;
    }
    return node;
}

struct tree tree_build(const struct tree_plan *plan, struct obstack *stack)
{
    struct grower grower = {.plan = plan, .kept = stack};
    memory_start(&grower.scratch);
    struct piece sides[6];
    for (int i = 0; i < 6; i++) {
        grower.edges[i] = bounds_plane(plan->space, i);
        sides[i] = (struct piece){.plane = &grower.edges[i]};
    }
    for (int i = 0; i < 6; i++)
        sides[i].winding = section_of(&grower, (struct pieces){sides, 6}, sides[i].plane);
    grower.tree.root =
        grow(&grower, (struct share){{sides, 6}, plan->walls, plan->visible, POLYGON_NONE, 0});
    memory_release(&grower.scratch, NULL);
    return grower.tree;
}

int tree_cell_at(const struct tree *tree, struct vector point)
{
    const struct tree_node *node = tree->root;
    while (node->children[0] && node->cell == POLYGON_NONE)
        node = node->children[plane_height(&node->plane, point) < 0];
    return node->cell;
}

void tree_visit_cells(const struct tree_node *node, struct winding winding,
                      const struct tree_visitor *visitor)
{
    if (node->cell != POLYGON_NONE)
        visitor->visit(visitor->context, node->cell, winding);
    if (node->cell != POLYGON_NONE || !node->children[0])
        return;
    void *mark = memory_mark(visitor->scratch);
    struct winding parts[2];
    winding_split(visitor->scratch, winding, &node->plane, visitor->on, parts);
    if (!parts[0].count && !parts[1].count)
        parts[vector_dot(visitor->toward, node->plane.normal) < 0] = winding;
    for (int side = 0; side < 2; side++) {
        if (parts[side].count)
            tree_visit_cells(node->children[side], parts[side], visitor);
    }
    memory_release(visitor->scratch, mark);
}
