/* Rounds a world onto the lattice. */
#include "render/polygon/lattice.h"

static int32_t in_bits(double value, int bits)
{
    return (int32_t)space_round(value * (1 << bits));
}

struct lattice_point lattice_place(const float at[3])
{
    struct lattice_point point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] =
            in_bits(space_clamp(at[axis], -POLYGON_REACH, POLYGON_REACH), LATTICE_BITS);
    return point;
}

struct lattice_point lattice_direction(const float at[3])
{
    struct lattice_point direction;
    for (int axis = 0; axis < 3; axis++)
        direction.at[axis] = in_bits(at[axis], LATTICE_DIRECTION_BITS);
    return direction;
}

static struct lattice_box box_of(const struct polygon_box *box)
{
    return (struct lattice_box){lattice_place(box->low), lattice_place(box->high)};
}

static struct lattice_node node_of(const struct polygon_node *node)
{
    struct polygon_point middle = space_middle(&node->box);
    float radius = space_length(space_subtract(space_point(node->box.high), middle).at);
    return (struct lattice_node){
        lattice_direction(node->plane.normal),
        in_bits(node->plane.distance, LATTICE_BITS),
        {lattice_place(middle.at), in_bits(radius + 1, LATTICE_BITS)},
    };
}

bool lattice_build(struct lattice *lattice, const struct polygon_world *world, struct arena *arena)
{
    lattice->points = ARENA_NEW(arena, struct lattice_point, world->point_count + 1);
    lattice->nodes = ARENA_NEW(arena, struct lattice_node, world->node_count + 1);
    lattice->cells = ARENA_NEW(arena, struct lattice_box, world->cell_count + 1);
    lattice->models = ARENA_NEW(arena, struct lattice_box, world->model_count);
    if (!lattice->points || !lattice->nodes || !lattice->cells || !lattice->models)
        return false;

    for (int i = 0; i < world->point_count; i++)
        lattice->points[i] = lattice_place(world->points[i].at);
    for (int i = 0; i < world->node_count; i++)
        lattice->nodes[i] = node_of(&world->nodes[i]);
    for (int i = 0; i < world->cell_count; i++)
        lattice->cells[i] = box_of(&world->cells[i].box);
    for (int i = 0; i < world->model_count; i++)
        lattice->models[i] = box_of(&world->models[i].box);
    return true;
}
