#include "game/brightness.h"

enum { FULL = 255, MOST_LEVEL = 10, LEVELS_TO_DOUBLE = 4 };

/* Multiplies the ratio of a value to what it lacks of white. Like a gamma curve, this lifts the
 * shadows and leaves black and white alone, and it needs no powers. */
static bool make_curve(void *context, struct error *error)
{
    (void)error;
    struct brightness *brightness = context;
    for (int value = 0; value <= FULL; value++) {
        int light = value * (LEVELS_TO_DOUBLE + brightness->level);
        brightness->curve[value] =
            (uint8_t)(FULL * light / (light + (FULL - value) * LEVELS_TO_DOUBLE));
    }
    return true;
}

void brightness_lighten(const struct brightness *brightness, const uint8_t colours[256][3],
                        uint8_t lightened[256][3])
{
    for (int i = 0; i < 256; i++) {
        for (int channel = 0; channel < 3; channel++)
            lightened[i][channel] = brightness->curve[colours[i][channel]];
    }
}

static const struct variable variables[] = {
    {"brightness", "Lightens the picture, from 0 to 10", VARIABLE_INTEGER,
     offsetof(struct brightness, level), "0", 0, MOST_LEVEL, make_curve},
    {0},
};

void brightness_install(struct brightness *brightness, struct console *console)
{
    console_add(console, NULL, variables, brightness);
}
