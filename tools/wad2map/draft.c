#include "tools/wad2map/draft.h"

enum { VALUE_SIZE = 1024, POINT_SPACING = 64 };

void draft_entity(struct draft *draft, const char *class)
{
    memory_require(brush_map_add_entity(&draft->map, 0));
    draft_key(draft, "classname", "%s", class);
}

void draft_key(struct draft *draft, const char *key, const char *format, ...)
{
    char value[VALUE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(value, sizeof value, format, arguments);
    va_end(arguments);
    memory_require(brush_map_add_pair(&draft->map, key, value));
}

void draft_origin(struct draft *draft, struct spot at, int height)
{
    draft_key(draft, "origin", "%d %d %d", (int)at.x, (int)at.y, height);
}

void draft_drive_name(struct draft *draft, const char *key, enum look_part surface, int tag)
{
    draft_key(draft, key, "%s%d", surface == LOOK_UPPER ? "ceiling" : "floor", tag);
}

/* The face looks along `first` x `second`. */
static void add_face(struct draft *draft, struct vector at, struct vector first,
                     struct vector second, struct draft_face look)
{
    struct brush_face face = {
        .points = {vector_add(at, first), at, vector_add(at, second)},
        .texture = look.texture,
        .alignment.scale = {1, 1},
    };
    if (look.paint) {
        face.alignment.offset[0] = look.paint->offset[0];
        face.alignment.offset[1] = look.paint->offset[1];
        face.alignment.scale[0] = look.paint->scale;
    }
    memory_require(brush_map_add_face(&draft->map, &face));
}

void draft_prism(struct draft *draft, const struct draft_prism *prism)
{
    const struct draft_face plain = {prism->texture, NULL};
    const struct vector east = vector_of(POINT_SPACING, 0, 0);
    const struct vector north = vector_of(0, POINT_SPACING, 0);
    const struct vector up = vector_of(0, 0, POINT_SPACING);
    memory_require(brush_map_add_brush(&draft->map, 0));
    for (int i = 0; i < prism->outline.count; i++) {
        const struct ruler *edge = &prism->outline.corners[i].edge;
        add_face(draft, vector_of(edge->x, edge->y, 0), up, vector_of(edge->dx, edge->dy, 0),
                 prism->sides && prism->sides[i].texture ? prism->sides[i] : plain);
    }
    add_face(draft, vector_of(0, 0, prism->top), east, north, plain);
    add_face(draft, vector_of(0, 0, prism->bottom), north, east, plain);
}
