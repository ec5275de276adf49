/* Reading files, whether they are the platform's or linked in. Folders are separated by '/'. */
#pragma once

#include "base/arena.h"
#include "base/platform.h"
#include "base/reader.h"

enum { FILE_PATH_SIZE = 1024 };

/* Loads a whole file, followed by a zero byte that its size does not count. A file of more than
 * `limit` bytes is refused unread. */
bool file_load(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
               struct error *error);

bool file_list(const char *folder, platform_visitor *visit, void *context, struct error *error);

/* Finds the entry of `folder` with this name in any letter case, and gives its path. */
bool file_find(const char *folder, const char *name, char path[FILE_PATH_SIZE]);

/* What follows the last '/'. */
const char *file_name(const char *path);

/* What precedes the last '/', or "." if there is none. */
void file_folder(const char *path, char folder[FILE_PATH_SIZE]);
