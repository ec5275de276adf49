/* A temporary folder, for files that are handed to other programs. */
#pragma once

#include "base/file.h"

bool scratch_open(char folder[FILE_PATH_SIZE], struct error *error);
void scratch_remove(const char *folder); /* with all that is in it */

/* Returns the descriptor of a new file there, or -1 with errno set. */
int scratch_create(const char *folder, const char *name);
