/* The textures of a converted level: named and made as faces ask for them, and saved as a WAD2. */
#pragma once

#include "tools/compile/memory.h"
#include "world/art.h"
#include "world/brush/wad2.h"

enum wardrobe_use { WARDROBE_WALL, WARDROBE_FLAT, WARDROBE_SEE_THROUGH, WARDROBE_SKY };

#define WARDROBE_SKIP    "skip"
#define WARDROBE_TRIGGER "trigger"

struct wardrobe {
    struct art *art;
    struct wad2 wad;
    const char *(*names)[WARDROBE_SKY + 1]; /* by picture and use; NULL until it is made */
};

void wardrobe_create(struct wardrobe *wardrobe, struct art *art);
void wardrobe_release(struct wardrobe *wardrobe);

/* The name lasts as long as the wardrobe. */
const char *wardrobe_name(struct wardrobe *wardrobe, picture_id picture, enum wardrobe_use use);
