/* Builds the tree that a BSP file holds. */
#pragma once

#include "world/walls/wall_list.h"

/* Fills `tree` with the walls of `list`, split where they must be. The parts of a wall meet at a
 * whole point, and their textures run on across it. `path` is for messages. */
bool wall_tree_build(struct wall_list *tree, const struct wall_list *list, const char *path,
                     struct error *error);
