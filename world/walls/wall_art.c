/* Each file is decoded twice, first to see its colours and then to convert it, so that a small
 * machine never holds more than one of them in full colour. */
#include "world/walls/wall_art.h"

#include <string.h>

#include "base/builtin.h"
#include "base/file.h"
#include "base/numbers.h"
#include "world/walls/wall_palette.h"

#define SKY_NAME     "SKY.BMP"
#define PALETTE_PATH BUILTIN_FOLDER "/PALETTE.LMP"

enum { NAME_SIZE = sizeof "FLOOR-32767.BMP", MATCH_BITS = 12 };

struct texture {
    enum art_kind kind;
    char name[NAME_SIZE];
};

struct loader {
    char folder[FILE_PATH_SIZE];
    LIST(struct texture) textures;
    uint8_t listed[2][(UINT16_MAX + 1) / 8]; /* a bit for each number, of walls and of flats */
    struct wall_colours colours;
    struct palette palette;

    /* Recent answers of palette_nearest, by a hash of the colour. */
    struct match {
        uint32_t colour; /* 0 if unused: a colour's alpha is taken to be full */
        uint8_t index;
    } matches[1 << MATCH_BITS];
};

/* ---- Names ---- */

static struct texture texture_of(enum art_kind kind, int number)
{
    struct texture texture = {.kind = kind};
    text_format(texture.name, NAME_SIZE, "%s%02d.BMP", kind == ART_WALL ? "WALL" : "FLOOR", number);
    return texture;
}

picture_id wall_art_texture(struct art *art, enum art_kind kind, int number)
{
    return art_require(art, kind, texture_of(kind, number).name);
}

picture_id wall_art_sky(struct art *art)
{
    return art_require(art, ART_WALL, SKY_NAME);
}

bool wall_art_is_shown(const struct wall *wall)
{
    const struct wall_room *front = &wall->rooms[WALL_FRONT], *back = &wall->rooms[WALL_BACK];
    return wall_is_solid(wall) || front->floor != back->floor || front->ceiling != back->ceiling;
}

/* ---- Which textures are needed ---- */

static void list_texture(struct loader *loader, enum art_kind kind, int number)
{
    uint8_t *bits = &loader->listed[kind == ART_FLAT][(uint16_t)number / 8];
    int bit = 1 << (uint16_t)number % 8;
    if (*bits & bit)
        return;
    *bits |= bit;
    bool is_sky = kind == ART_FLAT && number == WALL_SKY;
    loader->textures.items[loader->textures.count++] =
        is_sky ? (struct texture){ART_WALL, SKY_NAME} : texture_of(kind, number);
}

static bool list_textures(struct loader *loader, const struct wall_list *list, struct error *error)
{
    enum { MOST_IN_A_WALL = 5 };
    for (int i = 0; i < list->walls.count; i++) {
        const struct wall *wall = &list->walls.items[i];
        if (!LIST_RESERVE(&loader->textures, MOST_IN_A_WALL))
            return error_set(error, "%s: not enough memory for the textures", loader->folder);
        if (wall_art_is_shown(wall))
            list_texture(loader, ART_WALL, wall->texture);
        for (int side = 0; side < wall_side_count(wall); side++) {
            list_texture(loader, ART_FLAT, wall->rooms[side].floor_texture);
            list_texture(loader, ART_FLAT, wall->rooms[side].ceiling_texture);
        }
    }
    return true;
}

/* ---- The palette ---- */

static bool find_colours(struct loader *loader, struct error *error)
{
    for (int i = 0; i < loader->textures.count && !loader->colours.too_many; i++) {
        char path[FILE_PATH_SIZE];
        struct image image;
        if (!file_find(loader->folder, loader->textures.items[i].name, path))
            continue;
        if (!image_load(path, &image, error))
            return false;
        wall_colours_add(&loader->colours, &image);
        image_release(&image);
    }
    return true;
}

static bool choose_palette(struct loader *loader, struct error *error)
{
    /* The linked-in textures are painted in the standard palette. */
    if (!text_equal(loader->folder, BUILTIN_FOLDER) && !find_colours(loader, error))
        return false;
    struct arena arena = {0};
    struct bytes standard;
    bool loaded = file_load(&arena, PALETTE_PATH, sizeof loader->colours.colours, &standard, error);
    if (loaded)
        wall_palette_choose(&loader->palette, &loader->colours, (const uint8_t(*)[3])standard.data);
    arena_release(&arena);
    return loaded;
}

/* ---- Converting ---- */

static uint8_t index_of(struct loader *loader, struct image_pixel pixel)
{
    const uint32_t golden_ratio = 2654435761u;
    uint32_t colour;
    memcpy(&colour, &pixel, sizeof colour);
    colour |= 0xff000000u;
    struct match *match = &loader->matches[colour * golden_ratio >> (32 - MATCH_BITS)];
    if (match->colour != colour)
        *match = (struct match){
            colour, palette_nearest(&loader->palette, pixel.red, pixel.green, pixel.blue)};
    return match->index;
}

/* The mean of the pixels under one texel of a flat. */
static struct image_pixel flat_texel(const struct image *image, int x, int y)
{
    int left = x * image->width / FLAT_SIDE, top = y * image->height / FLAT_SIDE;
    int right = int_max((x + 1) * image->width / FLAT_SIDE, left + 1);
    int bottom = int_max((y + 1) * image->height / FLAT_SIDE, top + 1);
    int red = 0, green = 0, blue = 0, count = (right - left) * (bottom - top);
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            struct image_pixel pixel = image->pixels[row * image->width + column];
            red += pixel.red, green += pixel.green, blue += pixel.blue;
        }
    }
    return (struct image_pixel){red / count, green / count, blue / count, UINT8_MAX};
}

static bool add_image(struct loader *loader, struct art *art, const struct texture *texture,
                      const struct image *image, struct error *error)
{
    int width = texture->kind == ART_FLAT ? FLAT_SIDE : image->width;
    int height = texture->kind == ART_FLAT ? FLAT_SIDE : image->height;
    uint8_t *rows = platform_allocate(width * height);
    if (!rows)
        return error_set(error, "not enough memory for it");
    if (width == image->width && height == image->height) {
        for (int i = 0; i < width * height; i++)
            rows[i] = index_of(loader, image->pixels[i]);
    } else {
        for (int i = 0; i < width * height; i++)
            rows[i] = index_of(loader, flat_texel(image, i % FLAT_SIDE, i / FLAT_SIDE));
    }
    picture_id id = art_add(art, texture->kind, texture->name, width, height, rows, error);
    platform_free(rows);
    return id != PICTURE_NONE;
}

static bool add_texture(struct loader *loader, struct art *art, const struct texture *texture,
                        struct error *error)
{
    char path[FILE_PATH_SIZE];
    struct image image;
    if (!file_find(loader->folder, texture->name, path) &&
        !(text_equal(texture->name, SKY_NAME) && file_find(BUILTIN_FOLDER, SKY_NAME, path)))
        return true;
    if (!image_load(path, &image, error))
        return false;
    bool added = add_image(loader, art, texture, &image, error) || error_prefix(error, "%s", path);
    image_release(&image);
    return added;
}

static bool add_textures(struct loader *loader, struct art *art, struct error *error)
{
    struct texture marker = texture_of(ART_FLAT, WALL_SKY); /* never drawn */
    struct image black = {1, 1, &(struct image_pixel){0}};
    bool added = add_image(loader, art, &marker, &black, error);
    for (int i = 0; added && i < loader->textures.count; i++)
        added = add_texture(loader, art, &loader->textures.items[i], error);
    return added;
}

static struct art *load(struct loader *loader, const struct wall_list *list, struct error *error)
{
    if (!list_textures(loader, list, error) || !choose_palette(loader, error))
        return NULL;
    struct art *art = art_create(&loader->palette, error);
    if (art && add_textures(loader, art, error))
        return art;
    art_destroy(art);
    return NULL;
}

struct art *wall_art_load(const struct wall_list *list, const char *path, struct error *error)
{
    struct loader *loader = platform_allocate(sizeof *loader);
    if (!loader) {
        error_set(error, "%s: not enough memory for the textures", path);
        return NULL;
    }
    memset(loader, 0, sizeof *loader);
    file_folder(path, loader->folder);
    struct art *art = load(loader, list, error);
    LIST_RELEASE(&loader->textures);
    platform_free(loader);
    return art;
}
