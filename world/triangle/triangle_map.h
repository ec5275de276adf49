/* A triangle map, from G2k's OpenArena, as its text has it. Y is up, and the eye starts at the
 * origin, facing -Z. Only the host links this: see world/brush/brush_map.h. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/list.h"
#include "base/reader.h"
#include "world/brush/vector.h"

/* Seen from both sides, and wound either way. */
struct triangle {
    int texture;
    struct vector points[3];
    double repeats[3][2]; /* u and v of each point; v runs up the texture */
    struct vector normal; /* kept, but not trusted */
    int line;
};

struct triangle_map {
    const char *path;
    double gravity; /* 1 is normal */
    LIST(struct triangle) triangles;
    LIST(const char *) textures;
    const char *music; /* "" for none */
    struct arena arena;
};

/* A zero byte must follow the text. Release the map even if this fails. */
bool triangle_map_read(struct triangle_map *map, const char *path, struct bytes text,
                       struct error *error);

/* Every number reads back exactly. */
bool triangle_map_save(const struct triangle_map *map, const char *path, struct error *error);

void triangle_map_release(struct triangle_map *map);
