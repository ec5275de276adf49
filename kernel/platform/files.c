/* Files: the one store, on the volume that was booted from. */
#include "kernel/files/store.h"
#include "kernel/platform/services.h"

enum { CACHE_SHARE_OF_MEMORY = 64, LARGEST_CACHE = 1 << 20 };

struct platform_file {
    struct store_file file;
};

static struct arena arena;
static struct disk_cache cache;
static struct fat_volume volume;
static struct store store;

void files_start(struct disk *disk)
{
    struct error error;
    size_t share = platform_memory_left() / CACHE_SHARE_OF_MEMORY;
    size_t cache_size = share < LARGEST_CACHE ? share : LARGEST_CACHE;
    if (!disk_cache_create(&cache, disk, cache_size, &arena, &error) ||
        !fat_mount(&volume, &cache, &error)) {
        log_line("boot volume: %s", error.message); /* the linked-in levels still play */
        return;
    }
    store.volume = &volume;
    log_line("boot volume: FAT%d, %u KiB", volume.bits, disk->sector_count / 2);
}

struct platform_file *platform_open(const char *path, struct error *error)
{
    struct platform_file *file = platform_allocate(sizeof *file);
    if (!file)
        error_set(error, "%s: not enough memory to open it", path);
    else if (store_open(&store, path, &file->file, error))
        return file;
    platform_free(file);
    return NULL;
}

size_t platform_size(const struct platform_file *file)
{
    return file->file.size;
}

void platform_close(struct platform_file *file)
{
    store_close(&file->file);
    platform_free(file);
}

bool platform_read(struct platform_file *file, size_t offset, void *buffer, size_t size,
                   struct error *error)
{
    return store_read(&file->file, offset, buffer, size, error);
}

bool platform_list(const char *folder, platform_visitor *visit, void *context, struct error *error)
{
    return store_list(&store, folder, visit, context, error);
}

const char *platform_save_folder(void)
{
    return ".";
}

bool platform_write(const char *path, const void *data, size_t size, struct error *error)
{
    return store_write(&store, path, data, size, error);
}
