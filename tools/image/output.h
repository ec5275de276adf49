/* Saves an image without ever costing the user a file. */
#pragma once

#include "tools/image/contents.h"

/* Makes or replaces the file at `path`, whole or not at all. Refuses to replace one of the sources,
 * other game data, or anything but an ordinary file. */
bool image_output_save(const struct image_contents *contents, const char *path,
                       struct error *error);
