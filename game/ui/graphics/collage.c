/* Finds what has changed between two lists of patches, and repaints it. */
#include "game/ui/graphics/collage.h"

#include "base/numbers.h"
#include "base/platform.h"

enum { MINUS_WIDTH = 8 };

void collage_add(struct collage *collage, picture_id patch, int x, int y)
{
    if (collage->listed_count == COLLAGE_LIMIT)
        panic("too many patches in a collage");
    collage->listed[collage->listed_count++] =
        patch == PICTURE_NONE ? (struct collage_piece){0} : (struct collage_piece){patch, x, y};
}

int collage_add_number(struct collage *collage, const struct easel *easel,
                       const struct collage_numerals *numerals, int value, int least, int most,
                       int x, int y)
{
    int width = easel_picture(easel, numerals->digits[0])->width;
    unsigned rest = (unsigned)int_abs(value);
    for (int place = 0; place < most; place++, rest /= COLLAGE_DIGITS) {
        bool shown = rest > 0 || place < least;
        x -= shown ? width : 0;
        collage_add(collage, shown ? numerals->digits[rest % COLLAGE_DIGITS] : PICTURE_NONE, x, y);
    }
    collage_add(collage, value < 0 ? numerals->minus : PICTURE_NONE, x - MINUS_WIDTH, y);
    return x;
}

static bool touch(struct area a, struct area b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/* Takes the list as the one painted. Gives the areas that this spoils, with neighbours joined, so
 * that a number is repainted once and not digit by digit. */
static int adopt_list(struct collage *collage, const struct easel *easel, bool afresh,
                      struct area spoilt[COLLAGE_LIMIT])
{
    int count = 0, places = int_max(collage->listed_count, collage->painted_count);
    for (int i = 0; i < places; i++) {
        struct collage_piece *old = &collage->painted[i];
        struct collage_piece new =
            i < collage->listed_count ? collage->listed[i] : (struct collage_piece){0};
        if (!afresh && new.patch == old->patch &&new.x == old->x &&new.y == old->y)
            continue;
        struct area area = easel_area(easel, new.patch, new.x, new.y);
        struct area both = draw_join(collage->areas[i], area);
        *old = new;
        collage->areas[i] = area;
        if (count > 0 && touch(spoilt[count - 1], both))
            spoilt[count - 1] = draw_join(spoilt[count - 1], both);
        else
            spoilt[count++] = both;
    }
    collage->painted_count = collage->listed_count;
    collage->listed_count = 0;
    return count;
}

struct area collage_paint(struct collage *collage, const struct easel *easel, bool afresh,
                          collage_backing *backing, const void *context)
{
    struct area spoilt[COLLAGE_LIMIT], changed = {0};
    int count = adopt_list(collage, easel, afresh, spoilt);
    if (afresh) {
        spoilt[0] = easel->pen.clip;
        count = 1;
    }
    for (int i = 0; i < count; i++) {
        if (!draw_clip(&easel->pen, &spoilt[i]))
            continue;
        struct easel within = *easel;
        within.pen.clip = spoilt[i];
        backing(&within, context);
        for (int j = 0; j < collage->painted_count; j++) {
            const struct collage_piece *piece = &collage->painted[j];
            if (piece->patch != PICTURE_NONE && touch(collage->areas[j], spoilt[i]))
                easel_draw(&within, piece->patch, piece->x, piece->y);
        }
        changed = draw_join(changed, spoilt[i]);
    }
    return changed;
}
