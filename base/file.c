#include "base/file.h"

#include <string.h>

#include "base/builtin.h"

static bool load_builtin(const char *path, struct bytes *contents, struct error *error)
{
    for (const struct builtin_file *file = builtin_files; file->name; file++) {
        if (text_equal(file->name, file_name(path))) {
            *contents = file->bytes;
            return true;
        }
    }
    return error_set(error, "%s: no such file", path);
}

bool file_load(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
               struct error *error)
{
    if (text_starts_with(path, BUILTIN_FOLDER "/"))
        return load_builtin(path, contents, error);

    struct platform_file *file = platform_open(path, error);
    if (!file)
        return false;
    size_t size = platform_size(file);
    uint8_t *data = size > limit ? NULL : arena_take(arena, size + 1, 1);
    if (size > limit)
        error_set(error, "%s: %zu bytes is more than the limit of %zu", path, size, limit);
    else if (!data)
        error_set(error, "%s: not enough memory for its %zu bytes", path, size);
    bool loaded = data && platform_read(file, 0, data, size, error);
    platform_close(file);
    *contents = (struct bytes){data, size};
    return loaded;
}

bool file_list(const char *folder, platform_visitor *visit, void *context, struct error *error)
{
    if (!text_equal(folder, BUILTIN_FOLDER))
        return platform_list(folder, visit, context, error);
    for (const struct builtin_file *file = builtin_files; file->name; file++)
        visit(context, file->name, false);
    return true;
}

struct search {
    const char *folder, *name;
    char *path;
    bool found;
};

static void consider(void *context, const char *name, bool is_folder)
{
    (void)is_folder;
    struct search *search = context;
    /* Where two names differ only in case, the exact one wins. */
    if (search->found ? strcmp(name, search->name) == 0 : text_equal(name, search->name))
        search->found = text_format(search->path, FILE_PATH_SIZE, "%s/%s", search->folder, name) <
                        FILE_PATH_SIZE;
}

bool file_find(const char *folder, const char *name, char path[FILE_PATH_SIZE])
{
    struct search search = {folder, name, path, false};
    struct error ignored;
    return file_list(folder, consider, &search, &ignored) && search.found;
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void file_folder(const char *path, char folder[FILE_PATH_SIZE])
{
    int length = (int)(file_name(path) - path);
    if (length == 0)
        text_copy(folder, FILE_PATH_SIZE, ".");
    else
        text_format(folder, FILE_PATH_SIZE, "%.*s", length > 1 ? length - 1 : 1, path);
}
