/* The loaders and the kernel, which the build leaves in payload/ beside the sector0 command. */
#pragma once

#include "base/file.h"

bool payload_path(const char *name, char path[FILE_PATH_SIZE], struct error *error);

/* The file must be exactly this long. */
bool payload_read(const char *name, void *buffer, size_t size, struct error *error);
