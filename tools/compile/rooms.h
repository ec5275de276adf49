/* How a tree's cells join up: the portals between them, and which of them are inside the map. */
#pragma once

#include "tools/compile/survey.h"
#include "tools/compile/tree.h"

struct portal {
    const struct tree_node *node;
    int cells[2]; /* in front of the node's plane, and behind it */
    struct winding winding;
    double area;
};

struct portals {
    struct portal *items;
    int count;
};

struct portals rooms_find_portals(const struct tree *tree, struct obstack *stack);

/* Where an entity stands. */
struct occupant {
    int entity;
    struct vector origin;
};

struct rooms {
    bool leaks;
    struct survey_leak leak;
    bool has_haven;
    struct vector haven; /* the middle of the roomiest cell that is inside and sealed */
};

/* Marks as inside every cell that an occupant can reach, or all of them if none stands in the open.
 * So a map that leaks keeps its outside, and can still be walked. */
struct rooms rooms_mark_inside(struct tree *tree, const struct occupant *occupants, int count,
                               struct obstack *stack);

/* Keeps the pieces that face a cell that is inside. */
void rooms_drop_outside(const struct tree *tree, struct pieces *pieces, struct obstack *scratch);
