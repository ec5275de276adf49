/* Writes the file of world/polygon/file.h. */
#include <string.h>

#include "tools/compile/job.h"
#include "world/polygon/file.h"

static uint8_t *put(uint8_t *next, const void *items, size_t size)
{
    if (size)
        memcpy(next, items, size);
    return next + polygon_padded(size);
}

bool output_write(struct job *job, struct bytes map_text, const char *path)
{
    struct polygon_world world = job_world(job);
    if (!polygon_world_validate(&world, job->error))
        return error_prefix(job->error, "%s: the compiler went wrong", job->path);
    if (!path)
        return true;

    struct polygon_header header = {.version = POLYGON_VERSION, .map_size = map_text.size};
    memcpy(header.magic, POLYGON_MAGIC, POLYGON_MAGIC_SIZE);
#define MEASURE(type, array, count)                                                                \
    header.count = world.count;                                                                    \
    header.arrays_size += polygon_padded(world.count * sizeof(type));
    POLYGON_ARRAYS(MEASURE)

    size_t size = sizeof header + header.arrays_size + map_text.size;
    uint8_t *file = TAKE(&job->kept, uint8_t, polygon_padded(size));
    uint8_t *arrays = file + sizeof header, *next = arrays;
#define PUT(type, array, count) next = put(next, world.array, world.count * sizeof(type));
    POLYGON_ARRAYS(PUT)
    put(next, map_text.data, map_text.size);
    header.arrays_checksum = polygon_checksum((struct bytes){arrays, header.arrays_size});
    header.map_checksum = polygon_checksum(map_text);
    put(file, &header, sizeof header);
    return platform_write(path, file, size, job->error);
}
