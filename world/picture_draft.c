#include "world/picture_draft.h"

#include <string.h>

enum { TEXEL_ALIGNMENT = 64 };

/* The draft, then its extents, then its texels. */
static size_t texels_offset(bool flat, int width)
{
    size_t extents = flat ? 0 : width * sizeof(struct picture_extent);
    return (sizeof(struct picture_draft) + extents + TEXEL_ALIGNMENT - 1) &
           -(size_t)TEXEL_ALIGNMENT;
}

size_t picture_draft_bytes(bool flat, int width, int height)
{
    return texels_offset(flat, width) + (size_t)width * height * (flat ? 2 : 1) + PICTURE_SLACK;
}

struct picture_draft *picture_draft_start(void *memory, bool flat, int width, int height,
                                          const struct palette *palette)
{
    struct picture_draft *draft = memory;
    size_t offset = texels_offset(flat, width);
    draft->bytes = picture_draft_bytes(flat, width, height);
    draft->texels = (uint8_t *)memory + offset;
    draft->extents = flat ? NULL : (struct picture_extent *)(draft + 1);
    draft->picture = (struct picture){width, height, 0, 0, draft->texels, draft->extents};
    memset(draft->texels, palette->clear, draft->bytes - offset);
    return draft;
}

void picture_copy_opaque(uint8_t *to, const uint8_t *from, int count, const struct palette *palette)
{
    /* Four at a time, until a word holds the clear index: xor turns that byte to zero, and only a
     * zero byte gains its top bit when one is taken from it. */
    const uint32_t ones = 0x01010101, tops = 0x80808080, clears = palette->clear * ones;
    int i = 0;
    for (uint32_t four; i + 4 <= count; i += 4) {
        memcpy(&four, from + i, 4);
        if (((four ^ clears) - ones) & ~(four ^ clears) & tops)
            break;
        memcpy(to + i, &four, 4);
    }
    for (uint8_t clear = palette->clear, twin = palette->clear_twin; i < count; i++)
        to[i] = from[i] == clear ? twin : from[i];
}

void picture_draft_set_rows(struct picture_draft *draft, const uint8_t *rows,
                            const struct palette *palette)
{
    uint8_t *texel = draft->texels;
    if (!draft->extents) {
        picture_copy_opaque(texel + FLAT_TEXELS, rows, FLAT_TEXELS, palette);
        rows = texel + FLAT_TEXELS;
    }
    int width = draft->picture.width, height = draft->picture.height;
    for (int x = 0; x < width; x++) {
#pragma GCC unroll 4
        for (int y = 0; y < height; y++)
            *texel++ = rows[y * width + x];
    }
}

void picture_draft_finish(struct picture_draft *draft, const struct palette *palette)
{
    if (!draft->extents)
        return;
    int height = draft->picture.height;
    for (int x = 0; x < draft->picture.width; x++) {
        const uint8_t *column = draft->texels + x * height;
        int start = 0, end = height;
        while (end > 0 && column[end - 1] == palette->clear)
            end--;
        while (start < end && column[start] == palette->clear)
            start++;
        draft->extents[x] = (struct picture_extent){start, end};
    }
}
