/* Tells the files of polygon worlds by their first bytes. Unlike the readers of map text, this runs
 * on the booted machine too. */
#pragma once

#include "base/error.h"
#include "base/reader.h"

bool polygon_is_brush_map(struct bytes start);
bool polygon_is_triangle_map(struct bytes start);

/* The checks of world/content_file.c. That of map text only says that it must be compiled. */
bool polygon_check_map_text(const char *path, char *details, size_t size, struct error *error);
bool polygon_check_world(const char *path, char *details, size_t size, struct error *error);
