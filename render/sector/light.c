#include "render/sector/light.h"

#include <string.h>

/* Each light level lost is four shades darker; each two steps of nearness one shade brighter. */
static const uint8_t *natural_shade(const struct lighting *lighting, int level, int nearness)
{
    int shade = (LIGHT_LEVELS - 1 - level) * 4 - nearness / 2;
    return lighting->shades[int_clamp(shade, 0, SHADE_LEVELS - 1)];
}

void lighting_use_palette(struct lighting *lighting, const struct palette *palette)
{
    uint8_t *memory = (uint8_t *)lighting->shade_memory;
    lighting->shades = (uint8_t(*)[256])(memory + (-(uintptr_t)memory & 255));
    memcpy(lighting->shades, palette->shades, sizeof palette->shades);
    for (int shade = 0; shade < SHADE_COUNT; shade++)
        lighting->shades[shade][palette->clear] = palette->shades[shade][palette->clear_twin];

    for (int level = 0; level < LIGHT_LEVELS; level++) {
        struct light_ramp *ramp = &lighting->natural[level];
        for (int i = 0; i < LIGHT_NEARNESSES; i++)
            ramp->by_nearness[i] = natural_shade(lighting, level, i);
        for (int i = 0; i < LIGHT_DEPTHS; i++)
            ramp->by_depth[i] =
                natural_shade(lighting, level, LIGHT_NEAR / ((i + 1) << LIGHT_DEPTH_BITS));
    }
}

void lighting_begin_frame(struct lighting *lighting, const struct scene *scene)
{
    lighting->extra = scene->extra_light;
    lighting->is_even = scene->shade != SCENE_NATURAL_LIGHT;
    lighting->brightest = lighting->shades[int_clamp(scene->shade, 0, SHADE_COUNT - 1)];
    if (lighting->even.by_depth[0] == lighting->brightest)
        return;
    for (int i = 0; i < LIGHT_NEARNESSES; i++)
        lighting->even.by_nearness[i] = lighting->brightest;
    for (int i = 0; i < LIGHT_DEPTHS; i++)
        lighting->even.by_depth[i] = lighting->brightest;
}
