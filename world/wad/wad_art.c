/* Declares a WAD's pictures to an art, and decodes them when it asks. A wall's item is its place in
 * the list of textures; any other picture's is its lump. */
#include "world/wad/wad_art.h"

#include <string.h>

#include "base/numbers.h"
#include "base/platform.h"
#include "world/art_source.h"
#include "world/wad/wad_patch.h"
#include "world/wad/wad_textures.h"

enum {
    /* Bytes read and drawn for one picture: four times what the largest needs. */
    MAX_WORK = 8 * PICTURE_MAX_SIDE * PICTURE_MAX_SIDE,
    USUAL_LUMP_BYTES = 64 * 1024,
};

struct source {
    struct wad *wad;
    struct texture_list list;

    /* The lump read last, since a texture often repeats a patch, or shares one with the next. */
    uint8_t *buffer;
    size_t capacity;
    int buffered_lump;
};

/* ---- Decoding ---- */

static void drop_buffer(struct source *source)
{
    platform_free(source->buffer);
    source->buffer = NULL;
    source->capacity = 0;
    source->buffered_lump = WAD_NONE;
}

/* Leaves the lump in the buffer, which is never smaller than a flat. */
static bool fetch(struct source *source, struct art *art, int lump, struct error *error)
{
    if (lump == source->buffered_lump)
        return true;
    size_t size = wad_lump(source->wad, lump)->size;
    size_t capacity = size > USUAL_LUMP_BYTES ? size : USUAL_LUMP_BYTES;
    if (size > MAX_WORK)
        return error_set(error, "it is too large to be a picture");
    if (capacity != source->capacity) {
        drop_buffer(source);
        source->buffer = art_allocate(art, capacity, error);
        if (!source->buffer)
            return false;
        source->capacity = capacity;
    }
    bool read = wad_read(source->wad, lump, source->buffer, error);
    source->buffered_lump = read ? lump : WAD_NONE;
    return read;
}

static bool fetch_patch(struct source *source, struct art *art, int lump, struct patch *patch,
                        struct error *error)
{
    return fetch(source, art, lump, error) &&
           patch_parse(patch, (struct bytes){source->buffer, wad_lump(source->wad, lump)->size},
                       error);
}

/* DOOM takes the first 4096 bytes of any lump. */
static bool decode_flat(struct source *source, struct art *art, int lump, struct error *error)
{
    struct picture_draft *draft = art_draft(art, ART_FLAT, FLAT_SIDE, FLAT_SIDE, error);
    if (!draft || !fetch(source, art, lump, error))
        return false;
    size_t size = wad_lump(source->wad, lump)->size;
    if (size < FLAT_TEXELS)
        memset(source->buffer + size, 0, FLAT_TEXELS - size);
    picture_draft_set_rows(draft, source->buffer, art_palette(art));
    return true;
}

static bool decode_patch(struct source *source, struct art *art, int lump, struct error *error)
{
    struct patch patch;
    if (!fetch_patch(source, art, lump, &patch, error))
        return false;
    /* An empty patch is how a PWAD hides a picture. */
    struct patch_target target = {
        art_draft(art, ART_PATCH, int_max(patch.width, 1), int_max(patch.height, 1), error),
        art_palette(art), MAX_WORK};
    if (!target.draft)
        return false;
    target.draft->picture.left = patch.left;
    target.draft->picture.top = patch.top;
    for (int x = 0; x < patch.width; x++) {
        if (!patch_draw_column(&target, x, 0, &patch, x, error))
            return false;
    }
    return true;
}

/* A quirk that textures were drawn to suit: a column that only one patch covers ignores that
 * patch's y. A patch's width is known only once it is read, so such columns are drawn again. */
struct composer {
    struct source *source;
    struct art *art;
    const struct texture *texture;
    struct patch_target target;
    uint8_t covers[PICTURE_MAX_SIDE]; /* by how many patches: none, one, or two for more */
};

static bool fetch_part(struct composer *composer, const struct texture_part *part,
                       struct patch *patch, struct error *error)
{
    const struct wad *wad = composer->source->wad;
    const char *fault = NULL;
    if (part->lump == WAD_NONE)
        fault = "one of its patches is missing";
    else if (wad_lump(wad, part->lump)->size >= (uint32_t)composer->target.work_left)
        fault = "its patches hold far more than it can show";
    if (fault) {
        error_set(error, "texture %s: %s", composer->texture->name, fault);
        return wad_blame(wad, composer->texture->list_lump, error);
    }
    composer->target.work_left -= (int)wad_lump(wad, part->lump)->size;
    return fetch_patch(composer->source, composer->art, part->lump, patch, error) ||
           wad_blame(wad, part->lump, error);
}

static bool draw_part(struct composer *composer, const struct texture_part *part, bool again,
                      struct error *error)
{
    struct patch_target *target = &composer->target;
    struct patch patch = {0};
    if (!fetch_part(composer, part, &patch, error))
        return false;
    int height = composer->texture->height;
    int end = int_min(part->x + patch.width, composer->texture->width);
    for (int x = int_max(part->x, 0); x < end; x++) {
        if (!again)
            composer->covers[x] += composer->covers[x] < 2;
        else if (composer->covers[x] == 1)
            memset(target->draft->texels + x * height, target->palette->clear, height);
        else
            continue;
        if (!patch_draw_column(target, x, again ? 0 : part->y, &patch, x - part->x, error))
            return wad_blame(composer->source->wad, part->lump, error);
    }
    return true;
}

static bool draw_parts(struct composer *composer, bool again, struct error *error)
{
    for (int i = 0; i < composer->texture->part_count; i++) {
        const struct texture_part *part = &composer->texture->parts[i];
        bool left_to_iwad = part->lump == WAD_NONE && !wad_has_iwad(composer->source->wad);
        if (!left_to_iwad && (!again || part->y != 0) && !draw_part(composer, part, again, error))
            return false;
    }
    return true;
}

static bool decode_texture(struct source *source, struct art *art, const struct texture *texture,
                           struct error *error)
{
    struct picture_draft *draft = art_draft(art, ART_WALL, texture->width, texture->height, error);
    if (!draft) {
        error_prefix(error, "texture %s", texture->name);
        return wad_blame(source->wad, texture->list_lump, error);
    }
    struct composer composer = {source, art, texture, {draft, art_palette(art), MAX_WORK}, {0}};
    if (!draw_parts(&composer, false, error))
        return false;
    for (int x = 0; x < texture->width; x++) {
        if (composer.covers[x] == 1)
            return draw_parts(&composer, true, error);
    }
    return true;
}

static bool decode(void *context, struct art *art, enum art_kind kind, int item,
                   struct error *error)
{
    struct source *source = context;
    if (kind == ART_WALL)
        return decode_texture(source, art, &source->list.textures.items[item], error);
    return (kind == ART_FLAT ? decode_flat : decode_patch)(source, art, item, error) ||
           wad_blame(source->wad, item, error);
}

static void destroy(void *context)
{
    struct source *source = context;
    drop_buffer(source);
    texture_list_release(&source->list);
    platform_free(source);
}

/* ---- Declaring ---- */

/* Of two textures with one name the first is found, but both keep their place in an animation. */
static bool declare_textures(struct art *art, const struct texture_list *list, struct error *error)
{
    for (int i = 0; i < list->textures.count; i++) {
        const struct texture *texture = &list->textures.items[i];
        const char *name = art_find(art, ART_WALL, texture->name) ? "" : texture->name;
        if (!art_declare(art, ART_WALL, name, int_max(texture->height, 1), i, error))
            return false;
    }
    return true;
}

/* The lump that shows under a sprite's or a flat's name. Careless PWADs leave out the markers. */
static int replacement(const struct wad *wad, const struct wad_lump *lump)
{
    int marked = wad_find_in(wad, lump->space, lump->name), loose = wad_find(wad, lump->name);
    if (loose == WAD_NONE || wad_lump(wad, loose)->file <= wad_lump(wad, marked)->file)
        return marked;
    return lump->space != WAD_FLATS || wad_lump(wad, loose)->size == FLAT_TEXELS ? loose : marked;
}

/* A flat is numbered where its name first appears, so that replacing one frame of an animation
 * leaves it whole. A sprite is numbered where its name last appears, so that it takes its turns
 * from older ones. */
static bool declare_lumps(struct art *art, const struct wad *wad, enum wad_space space,
                          enum art_kind kind, struct error *error)
{
    for (int i = 0; i < wad_lump_count(wad); i++) {
        const struct wad_lump *lump = wad_lump(wad, i);
        if (lump->space != space || lump->size == 0)
            continue;
        bool numbered_here = space == WAD_FLATS ? !art_find(art, kind, lump->name)
                                                : wad_find_in(wad, space, lump->name) == i;
        if (numbered_here && !art_declare(art, kind, lump->name, 0, replacement(wad, lump), error))
            return error_prefix(error, "%s", wad_path(wad, i));
    }
    return true;
}

/* What a short PLAYPAL or COLORMAP lacks is worked out from the colours. */
static bool read_palette(struct wad *wad, struct palette *palette, struct arena *scratch,
                         struct error *error)
{
    int tints_lump = wad_find(wad, "PLAYPAL"), shades_lump = wad_find(wad, "COLORMAP");
    struct bytes tints, shades = {0};
    memset(palette, 0, sizeof *palette);
    if (tints_lump == WAD_NONE)
        return !wad_has_iwad(wad) || error_set(error, "the IWAD has no PLAYPAL lump");
    if (!wad_load(wad, tints_lump, scratch, &tints, error) ||
        (shades_lump != WAD_NONE && !wad_load(wad, shades_lump, scratch, &shades, error)))
        return false;
    if (tints.size < sizeof palette->tints[0]) {
        error_set(error, "it has fewer than 256 colours");
        return wad_blame(wad, tints_lump, error);
    }

    if (tints.size < sizeof palette->tints || shades.size < sizeof palette->shades)
        palette_from_colours(palette, (const uint8_t(*)[3])tints.data);
    if (tints.size >= sizeof palette->tints)
        memcpy(palette->tints, tints.data, sizeof palette->tints);
    if (shades.size >= sizeof palette->shades) {
        memcpy(palette->shades, shades.data, sizeof palette->shades);
        palette_reserve_clear(palette);
    }
    return true;
}

static bool declare_all(struct art *art, struct wad *wad, struct error *error)
{
    struct source *source = art_allocate(art, sizeof *source, error);
    if (!source)
        return false;
    *source = (struct source){.wad = wad, .buffered_lump = WAD_NONE};
    art_set_source(art, (struct art_source){decode, destroy, source});
    return texture_list_load(&source->list, wad, error) &&
           declare_textures(art, &source->list, error) &&
           declare_lumps(art, wad, WAD_FLATS, ART_FLAT, error) &&
           declare_lumps(art, wad, WAD_SPRITES, ART_SPRITE, error) &&
           declare_lumps(art, wad, WAD_GLOBAL, ART_PATCH, error);
}

struct art *wad_art_create(struct wad *wad, struct error *error)
{
    struct palette palette;
    struct arena scratch = {0};
    bool has_palette = read_palette(wad, &palette, &scratch, error);
    arena_release(&scratch);
    struct art *art = has_palette ? art_create(&palette, error) : NULL;
    if (art && declare_all(art, wad, error))
        return art;
    art_destroy(art);
    return NULL;
}

bool wad_art_check(struct art *art, struct error *error)
{
    for (int id = 0; id < art_count(art); id++) {
        if (art_kind_of(art, id) != ART_PATCH && !art_verify(art, id, error))
            return false;
    }
    return true;
}
