/* Decodes a WAD's pictures when an art asks for them. A wall's item is its place in the list of
 * textures; any other picture's is its lump. */
#pragma once

#include "world/art.h"
#include "world/wad/wad_textures.h"

/* Becomes the art's source. Gives the list of textures, which lasts as long as the art, or NULL. */
const struct texture_list *wad_source_attach(struct art *art, struct wad *wad, struct error *error);
