#include "tests/support/made_wad.h"

#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "tests/support/unit.h"

enum { HEADER_BYTES = 12, ENTRY_BYTES = 16, NAME_BYTES = 8, PATH_BYTES = 32 };

static void put_number(FILE *file, size_t value)
{
    for (int i = 0; i < 4; i++)
        fputc((uint8_t)(value >> 8 * i), file);
}

const char *made_wad(const char *magic, const struct made_lump *lumps, int count)
{
    FILE *file = tmpfile();
    assert_non_null(file);
    fputs(magic, file);
    put_number(file, count);
    put_number(file, HEADER_BYTES);
    size_t offset = HEADER_BYTES + count * ENTRY_BYTES;
    for (int i = 0; i < count; offset += lumps[i++].size) {
        char name[NAME_BYTES + 1] = {0};
        strncpy(name, lumps[i].name, NAME_BYTES);
        put_number(file, offset);
        put_number(file, lumps[i].size);
        fwrite(name, 1, NAME_BYTES, file);
    }
    for (int i = 0; i < count; i++) {
        if (lumps[i].size > 0)
            fwrite(lumps[i].data, 1, lumps[i].size, file);
    }
    assert_int_equal(fflush(file), 0);

    static struct arena paths;
    char *path = arena_take(&paths, PATH_BYTES, 1);
    snprintf(path, PATH_BYTES, "/dev/fd/%d", fileno(file));
    return path;
}
