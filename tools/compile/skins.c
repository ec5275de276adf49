/* Stores textures at the sizes that world.h promises, each with its smaller levels. */
#include <string.h>

#include "base/hash.h"
#include "base/numbers.h"
#include "tools/compile/colours.h"
#include "tools/compile/job.h"

enum { NAME_SIZE = 256, CHEQUER_SIDE = 64, TEXELS_PER_UNIT_MOST = 32 };

int skins_number(struct skins *skins, struct obstack *stack, const char *name,
                 enum polygon_texture_kind kind)
{
    char key[NAME_SIZE];
    size_t length = 0;
    for (; name[length] && length < sizeof key; length++)
        key[length] = text_upper(name[length]);
    int number = numbering_of(&skins->numbers, stack, key, length);
    if (number == skins->list.count)
        APPEND(&skins->list,
               (struct skin){.name = obstack_copy0(stack, name, strlen(name)), .kind = kind});
    return number;
}

void skins_release(struct skins *skins)
{
    for (int i = 0; i < skins->list.count; i++) {
        if (skins->list.items[i].image.pixels)
            image_release(&skins->list.items[i].image);
    }
    for (int i = 0; i < skins->wads.count; i++)
        wad2_release(&skins->wads.items[i]);
    LIST_RELEASE(&skins->list);
    LIST_RELEASE(&skins->wads);
    numbering_release(&skins->numbers);
}

/* ---- Missing textures ---- */

/* Tinted by its name, so that a map without its textures can still be made out. */
static void make_chequer(struct job *job, struct skin *skin, struct colour_finder *finder)
{
    static const uint8_t tints[][3] = {{190, 190, 190}, {200, 180, 165}, {135, 135, 195},
                                       {210, 160, 130}, {115, 135, 125}, {170, 140, 160}};
    static const uint8_t blue[3] = {120, 120, 180};
    uint32_t hash = hash_bytes(skin->name, strlen(skin->name));
    const uint8_t *tint = skin->kind >= POLYGON_LIQUID ? blue : tints[hash % COUNT_OF(tints)];
    const uint8_t shades[2] = {
        colours_nearest(finder, tint[0], tint[1], tint[2]),
        colours_nearest(finder, tint[0] * 3 / 4, tint[1] * 3 / 4, tint[2] * 3 / 4),
    };
    uint8_t *indices = TAKE(&job->kept, uint8_t, CHEQUER_SIDE * CHEQUER_SIDE);
    for (int i = 0; i < CHEQUER_SIDE * CHEQUER_SIDE; i++) {
        int square = (i / 16 + i / CHEQUER_SIDE / 16) % 2;
        indices[i] = square && skin->kind == POLYGON_MASKED ? WAD2_HOLE : shades[square];
    }
    skin->width = skin->height = CHEQUER_SIDE;
    skin->indices = indices;
}

static void stand_in_for_missing(struct job *job, struct colour_finder *finder)
{
    enum { LINE = 64 };
    char names[LINE + NAME_SIZE] = "";
    for (int i = 0; i < job->skins.list.count; i++) {
        struct skin *skin = &job->skins.list.items[i];
        size_t length = strlen(names);
        if (!skin->width) {
            make_chequer(job, skin, finder);
            text_format(names + length, sizeof names - length, " %s", skin->name);
        }
        if (strlen(names) >= LINE || (*names && i == job->skins.list.count - 1)) {
            log_line("%s: missing textures:%s", job->path, names);
            *names = '\0';
        }
    }
}

/* ---- Texels ---- */

static int stored_side(int side, enum polygon_texture_kind kind)
{
    int power = 8;
    while (power < side)
        power *= 2;
    return int_min(kind >= POLYGON_LIQUID ? power : (side + 7) / 8 * 8, POLYGON_TEXTURE_SIDE_MOST);
}

static uint8_t texel_of(const struct skin *skin, struct colour_finder *finder, int x, int y)
{
    if (!skin->indices) {
        struct image_pixel pixel = skin->image.pixels[y * skin->width + x];
        return colours_nearest(finder, pixel.red, pixel.green, pixel.blue);
    }
    uint8_t index = skin->indices[y * skin->width + x];
    if (skin->kind == POLYGON_MASKED && index == WAD2_HOLE)
        return finder->clear;
    return index == finder->clear ? finder->clear_twin : index;
}

/* A sky twice as wide as it is high is Quake's, with a near layer whose holes are index 0. Any
 * other becomes the far layer, behind an empty one. */
static uint8_t sky_texel_of(const struct skin *skin, struct colour_finder *finder, int side, int x,
                            int y)
{
    bool layered = skin->width == 2 * skin->height;
    int column = layered ? x * skin->height / side : x % side * skin->width / side;
    int row = y * skin->height / side;
    if (x < side && (!layered || skin->indices[row * skin->width + column] == 0))
        return finder->clear;
    return texel_of(skin, finder, column, row);
}

/* The mean of a square of the first level. Holes and glowing colours cannot be mixed, so they have
 * the texel if they cover half of the square. */
static uint8_t shrunk_texel(const uint8_t *square, int side, int pitch,
                            struct colour_finder *finder)
{
    int sums[3] = {0}, count = 0, alike = 0;
    uint8_t unmixed = 0;
    for (int i = 0; i < side * side; i++) {
        uint8_t index = square[i / side * pitch + i % side];
        alike += index == *square;
        if (index == finder->clear || index >= finder->settings->glowing_from) {
            unmixed = index;
            continue;
        }
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += finder->settings->colours[index][channel];
        count++;
    }
    if (alike == side * side)
        return *square;
    if (2 * count < side * side + (unmixed != finder->clear))
        return unmixed;
    return colours_nearest(finder, sums[0] / count, sums[1] / count, sums[2] / count);
}

static void store_texels(struct job *job, const struct skin *skin, struct polygon_texture *texture,
                         struct colour_finder *finder)
{
    int width = texture->width, height = texture->height;
    memory_require(LIST_RESERVE(&job->out.texels, 2 * width * height));
    uint8_t *all = job->out.texels.items, *first = all + job->out.texels.count, *next = first;
    texture->levels[0] = job->out.texels.count;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            *next++ = skin->kind == POLYGON_SKY ? sky_texel_of(skin, finder, height, x, y)
                                                : texel_of(skin, finder, x * skin->width / width,
                                                           y * skin->height / height);
    }
    for (int level = 1; level < POLYGON_MIP_LEVELS; level++) {
        texture->levels[level] = (int)(next - all);
        for (int side = 1 << level, y = 0; y < height; y += side) {
            for (int x = 0; x < width; x += side)
                *next++ = shrunk_texel(first + y * width + x, side, width, finder);
        }
    }
    job->out.texels.count = (int)(next - all);
}

/* ---- Animations ---- */

static int find_frame(const struct skins *skins, int like, char frame, int otherwise)
{
    const struct skin *model = &skins->list.items[like];
    for (int i = 0; i < skins->list.count; i++) {
        const struct skin *skin = &skins->list.items[i];
        if (skin->name[0] == '+' && text_upper(skin->name[1]) == frame && skin->name[1] &&
            text_equal(skin->name + 2, model->name + 2) && skin->kind == model->kind)
            return i;
    }
    return otherwise;
}

static void link_frames(const struct skins *skins, int number, struct polygon_texture *texture)
{
    const char *name = skins->list.items[number].name;
    texture->next = texture->alternate = number;
    if (name[0] != '+' || !name[1])
        return;
    char frame = text_upper(name[1]);
    bool lettered = frame >= 'A';
    texture->next = find_frame(skins, number, (char)(frame + 1),
                               find_frame(skins, number, lettered ? 'A' : '0', number));
    texture->alternate = find_frame(skins, number, lettered ? '0' : 'A', number);
}

/* ---- Mappings ---- */

/* Brings a mapping from the map's texels, or a triangle's repeats, to those that are stored. */
static bool store_mapping(struct job *job, struct mapping *mapping)
{
    const struct skin *skin = &job->skins.list.items[mapping->skin];
    const struct polygon_texture *texture = &job->out.textures.items[mapping->skin];
    const int given[2] = {skin->width, skin->height}, sides[2] = {texture->width, texture->height};
    struct polygon_mapping stored = {.texture = mapping->skin};
    bool too_fine = false;
    for (int i = 0; i < 2; i++) {
        struct vector *axis = &mapping->projection.axes[i];
        double *offset = &mapping->projection.offset[i];
        double scale = job->map ? (double)sides[i] / given[i] : sides[i];
        double density = vector_length(*axis) * scale;
        if (!(density <= TEXELS_PER_UNIT_MOST)) {
            too_fine = true;
            scale *= TEXELS_PER_UNIT_MOST / density;
        }
        *axis = isfinite(density) ? vector_scale(*axis, scale) : vector_of(0, 0, 0);
        *offset = isfinite(density) ? fmod(*offset * scale, sides[i]) : 0;
        for (int part = 0; part < 3; part++)
            stored.axes[i][part] = (float)axis->at[part];
        stored.axes[i][3] = (float)*offset;
    }
    APPEND(&job->out.mappings, stored);
    return !too_fine;
}

void skins_store(struct job *job)
{
    (job->map ? skins_find_in_wads : skins_find_in_images)(job);
    struct colour_finder finder = colours_finder(&job->settings, &job->kept);
    stand_in_for_missing(job, &finder);
    for (int i = 0; i < job->skins.list.count; i++) {
        const struct skin *skin = &job->skins.list.items[i];
        struct polygon_texture texture = {
            .name = job_string(job, skin->name),
            .kind = skin->kind,
            .width = stored_side(skin->width, skin->kind),
            .height = stored_side(skin->height, skin->kind),
        };
        if (skin->kind == POLYGON_SKY) {
            texture.height = int_min(texture.height, POLYGON_TEXTURE_SIDE_MOST / 2);
            texture.width = 2 * texture.height;
        }
        link_frames(&job->skins, i, &texture);
        store_texels(job, skin, &texture, &finder);
        APPEND(&job->out.textures, texture);
    }
    const char *too_fine = NULL;
    for (int i = 0; i < job->mappings.count; i++) {
        if (!store_mapping(job, &job->mappings.items[i]))
            too_fine = job->skins.list.items[job->mappings.items[i].skin].name;
    }
    if (too_fine)
        log_line("%s: %s has more than %d texels to a unit somewhere, and is stretched there",
                 job->path, too_fine, TEXELS_PER_UNIT_MOST);
}
