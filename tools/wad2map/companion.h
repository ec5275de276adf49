/* Files that go beside a map under a name that its format fixes. Other maps in the folder may
 * depend on one that is there already, so none is ever replaced. */
#pragma once

#include "base/file.h"

enum companion_outcome { COMPANION_FAILED, COMPANION_IN_PLACE, COMPANION_NAME_TAKEN };

enum companion_outcome companion_put(const char *map, const char *name, struct bytes contents,
                                     struct error *error);

/* The same, where a name that is taken only goes to the log. */
bool companion_offer(const char *map, const char *name, struct bytes contents, struct error *error);
