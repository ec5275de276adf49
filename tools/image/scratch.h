/* A temporary folder, for files that are handed to other programs. */
#pragma once

#include "base/file.h"

bool scratch_open(char folder[FILE_PATH_SIZE], struct error *error);
void scratch_remove(const char *folder); /* with all that is in it */

/* Makes a file there of `size` bytes: those given, then zeros. */
bool scratch_put(const char *folder, const char *name, struct bytes start, uint64_t size,
                 struct error *error);
