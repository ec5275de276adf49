/* Compiles maps on the way, for the commands that take any file. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tools/compile/compile.h"
#include "tools/compile/memory.h"
#include "world/polygon/file.h"

bool compile_is_needed(const char *path)
{
    enum content_kind kind;
    struct error ignored; /* whoever opens the file will report it */
    return content_identify(path, &kind, &ignored) &&
           (kind == CONTENT_BRUSH_MAP || kind == CONTENT_TRIANGLE_MAP);
}

void compile_world_name(const char *path, char name[FILE_PATH_SIZE])
{
    const char *dot = strrchr(file_name(path), '.');
    int length = (int)(dot && dot != file_name(path) ? (size_t)(dot - path) : strlen(path));
    text_format(name, FILE_PATH_SIZE, "%.*s" POLYGON_EXTENSION, length, path);
}

static void remove_with_folder(int status, void *path)
{
    (void)status;
    char folder[FILE_PATH_SIZE];
    file_folder(path, folder);
    unlink(path);
    rmdir(folder);
    free(path);
}

bool compile_if_needed(const char **path, struct error *error)
{
    if (!compile_is_needed(*path))
        return true;
    char folder[FILE_PATH_SIZE], name[FILE_PATH_SIZE], summary[CONTENT_SUMMARY_SIZE], *output;
    const char *parent = getenv("TMPDIR");
    text_format(folder, sizeof folder, "%s/sector0-XXXXXX", parent && *parent ? parent : P_tmpdir);
    if (!mkdtemp(folder))
        return error_set(error, "%s: %s", folder, strerror(errno));
    compile_world_name(file_name(*path), name);
    memory_require(asprintf(&output, "%s/%s", folder, name) > 0 &&
                   on_exit(remove_with_folder, output) == 0);
    if (!compile_map(*path, output, (struct compile_options){0}, summary, error))
        return false;
    *path = output;
    return true;
}
