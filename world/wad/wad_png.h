/* PNG images in the place of patches, sprites and flats, as later editors store them. */
#pragma once

#include "world/wad/wad_patch.h"

static inline bool wad_png_is(struct bytes lump)
{
    return bytes_start_with(lump, "\x89PNG");
}

/* Makes a patch of plain texels, which the caller gives to platform_free. Pixels that are more
 * than half transparent become holes. The message of a failure is the cause alone. */
bool wad_png_decode(struct patch *patch, struct bytes lump, const struct palette *palette,
                    struct error *error);

/* Fills FLAT_TEXELS of rows from such a patch of any size. */
void wad_png_as_flat(const struct patch *patch, uint8_t *rows);
