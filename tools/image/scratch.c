#include "tools/image/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8 };

bool scratch_open(char folder[FILE_PATH_SIZE], struct error *error)
{
    text_copy(folder, FILE_PATH_SIZE, P_tmpdir "/sector0-XXXXXX");
    return mkdtemp(folder) || error_set(error, "%s: %s", folder, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool scratch_put(const char *folder, const char *name, struct bytes start, uint64_t size,
                 struct error *error)
{
    char path[FILE_PATH_SIZE];
    text_format(path, sizeof path, "%s/%s", folder, name);
    return platform_write(path, start.data, start.size, error) &&
           (truncate(path, (off_t)size) == 0 || error_set(error, "%s: %s", path, strerror(errno)));
}
