/* A WAD2 is a header, lumps, and a directory of them. A texture's lump holds its name, its size and
 * the offsets of four levels, each half as wide as the last. */
#include "world/brush/wad2.h"

#include <string.h>

#include "base/file.h"
#include "world/brush/map_text.h"
#include "world/picture.h"

enum { HEADER_SIZE = 12, ENTRY_SIZE = 32, TEXTURE_HEADER_SIZE = 40, LEVELS = 4 };
enum { TYPE_PALETTE = '@', TYPE_TEXTURE = 'D', FILE_SIZE_MOST = 1 << 30 };

static bool read_texture(struct wad2_texture *texture, struct reader lump)
{
    reader_take(&lump, WAD2_NAME_SIZE);
    uint32_t width = reader_u32(&lump), height = reader_u32(&lump);
    if (!width || !height || width > PICTURE_MAX_SIDE || height > PICTURE_MAX_SIDE)
        return false;
    struct reader level = reader_at(lump.bytes, reader_u32(&lump));
    texture->width = (int)width, texture->height = (int)height;
    texture->texels = reader_take(&level, width * height);
    return texture->texels && !lump.overrun;
}

static bool read_entry(struct wad2 *wad, struct reader *directory, const char *path,
                       struct error *error)
{
    struct reader file = reader_at(directory->bytes, reader_u32(directory));
    struct bytes lump = {.size = reader_u32(directory)};
    lump.data = reader_take(&file, lump.size);
    reader_u32(directory); /* its size once unpacked; no tool ever packed one */
    int type = reader_u32(directory) & 0xff;
    struct wad2_texture texture = {0};
    memcpy(texture.name, reader_take(directory, WAD2_NAME_SIZE), WAD2_NAME_SIZE);

    if (type == TYPE_PALETTE && lump.size == WAD2_PALETTE_SIZE)
        wad->palette = lump.data;
    if (type != TYPE_TEXTURE)
        return true;
    if (!lump.data || !read_texture(&texture, reader_at(lump, 0))) {
        log_line("%s: texture %s is damaged, and is left out", path, texture.name);
        return true;
    }
    if (!LIST_RESERVE(&wad->textures, 1))
        return error_set(error, "%s: not enough memory", path);
    wad->textures.items[wad->textures.count++] = texture;
    return true;
}

bool wad2_load(struct wad2 *wad, const char *path, struct error *error)
{
    *wad = (struct wad2){0};
    struct bytes file;
    if (!file_load(&wad->arena, path, FILE_SIZE_MOST, &file, error))
        return false;
    if (file.size < HEADER_SIZE || memcmp(file.data, "WAD2", 4) != 0)
        return error_set(error, "%s: it is not a WAD2 file", path);
    struct reader header = reader_at(file, 4);
    uint32_t count = reader_u32(&header);
    struct reader directory = reader_at(file, reader_u32(&header));
    if (count > reader_left(&directory) / ENTRY_SIZE)
        return error_set(error, "%s: its directory lies past its end", path);
    for (uint32_t i = 0; i < count; i++) {
        if (!read_entry(wad, &directory, path, error))
            return false;
    }
    return true;
}

void wad2_release(struct wad2 *wad)
{
    LIST_RELEASE(&wad->textures);
    arena_release(&wad->arena);
}

/* ---- Writing ---- */

static void put_u32(FILE *out, uint32_t value)
{
    fwrite(&value, sizeof value, 1, out);
}

static void put_name(FILE *out, const char *name)
{
    char padded[WAD2_NAME_SIZE] = {0};
    memcpy(padded, name, strnlen(name, sizeof padded));
    fwrite(padded, sizeof padded, 1, out);
}

static uint32_t level_offset(const struct wad2_texture *texture, int level)
{
    uint32_t offset = TEXTURE_HEADER_SIZE;
    for (int i = 0; i < level; i++)
        offset += (texture->width >> i) * (texture->height >> i);
    return offset;
}

/* The smaller levels only pick texels: editors and our compiler filter the first for themselves. */
static void put_texture(FILE *out, const struct wad2_texture *texture)
{
    put_name(out, texture->name);
    put_u32(out, texture->width);
    put_u32(out, texture->height);
    for (int level = 0; level < LEVELS; level++)
        put_u32(out, level_offset(texture, level));
    for (int level = 0; level < LEVELS; level++) {
        for (int y = 0; y < texture->height >> level; y++) {
            for (int x = 0; x < texture->width >> level; x++)
                putc_unlocked(texture->texels[(y * texture->width + x) << level], out);
        }
    }
}

static void put_entry(FILE *out, const char *name, int type, uint32_t *offset, uint32_t size)
{
    put_u32(out, *offset);
    put_u32(out, size);
    put_u32(out, size);
    put_u32(out, type);
    put_name(out, name);
    *offset += size;
}

static bool put_wad(FILE *out, const void *context, struct error *error)
{
    (void)error;
    const struct wad2 *wad = context;
    const struct wad2_texture *textures = wad->textures.items;
    uint32_t directory = HEADER_SIZE + (wad->palette ? WAD2_PALETTE_SIZE : 0);
    for (int i = 0; i < wad->textures.count; i++)
        directory += level_offset(&textures[i], LEVELS);
    fputs("WAD2", out);
    put_u32(out, wad->textures.count + (wad->palette != NULL));
    put_u32(out, directory);
    for (int i = 0; i < wad->textures.count; i++)
        put_texture(out, &textures[i]);
    if (wad->palette)
        fwrite(wad->palette, WAD2_PALETTE_SIZE, 1, out);

    uint32_t offset = HEADER_SIZE;
    for (int i = 0; i < wad->textures.count; i++)
        put_entry(out, textures[i].name, TYPE_TEXTURE, &offset, level_offset(&textures[i], LEVELS));
    if (wad->palette)
        put_entry(out, "PALETTE", TYPE_PALETTE, &offset, WAD2_PALETTE_SIZE);
    return true;
}

bool wad2_save(const struct wad2 *wad, const char *path, struct error *error)
{
    return map_text_save(path, put_wad, wad, error);
}
