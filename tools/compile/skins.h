/* The textures that a map names, from when they are first met until they are stored. */
#pragma once

#include "tools/compile/numbering.h"
#include "world/brush/wad2.h"
#include "world/image_file.h"
#include "world/polygon/world.h"

/* Once it is found, it has either indices into the palette or an image. */
struct skin {
    const char *name;
    enum polygon_texture_kind kind;
    int width, height;
    const uint8_t *indices;
    struct image image;
};

/* A zeroed struct is empty. */
struct skins {
    LIST(struct skin) list;
    struct numbering numbers;
    LIST(struct wad2) wads;
};

/* A name, in any letter case, has one number: that of its polygon_texture. */
int skins_number(struct skins *skins, struct obstack *stack, const char *name,
                 enum polygon_texture_kind kind);

void skins_release(struct skins *skins);

struct job;

/* These look for the skins' pictures, and set the job's colours. */
void skins_find_in_wads(struct job *job);
void skins_find_in_images(struct job *job);

/* Finds and stores them all, and the mappings that use them. One that is missing is a chequer. */
void skins_store(struct job *job);
