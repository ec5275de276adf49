/* A sector is lit evenly, and Quake has only lamps. So lamps are spread through each sector, and
 * each is dimmed by how much the others near it add. */
#include "base/numbers.h"
#include "tools/wad2map/draft.h"

enum {
    GRID = 192,    /* between lamps in the open */
    SPACING = 128, /* the least between two of a sector */
    REACH = 320,   /* at which one has faded to nothing */
    STOREY = 224,  /* a taller room has lamps above one another */
    STOREYS_MOST = 4,
    WALL_GAP = 6,
    HEIGHT_LEAST = 16,
    FULL_LIGHT = 255,
    GLOOM = 112, /* DOOM's light that is taken for the least, if a level has none darker */
};

/* How much of a lamp's light is left at the walls and floor that it is there for. */
#define ARRIVING_SHARE 0.7

struct lantern {
    struct spot at;
    int height, brightness;
};

struct hanger {
    const struct plan *plan;
    LIST(struct lantern) lanterns;
    int first; /* of the present sector's */
};

/* DOOM's light also fades with distance, the more so the darker the sector. */
static int brightness_of(int light)
{
    double share = (double)int_clamp(light, 0, FULL_LIGHT) / FULL_LIGHT;
    return (int)(FULL_LIGHT * share * sqrt(share));
}

int lanterns_brightness(const struct sector *sector)
{
    return brightness_of(sector->light);
}

int lanterns_least(const struct level *level)
{
    int light = FULL_LIGHT;
    for (int i = 0; i < level->sector_count; i++)
        light = int_min(light, level->sectors[i].light);
    return brightness_of((light + int_max(light, GLOOM)) / 2);
}

static void try_spot(struct hanger *hanger, const struct plot *plot, struct spot at)
{
    if (outline_depth(plot->outline, at) < WALL_GAP)
        return;
    for (int i = hanger->first; i < hanger->lanterns.count; i++) {
        if (spot_distance(hanger->lanterns.items[i].at, at) < SPACING)
            return;
    }
    int floor = fixed_whole(plot->sector->floor);
    int height = fixed_whole(plot->sector->ceiling) - floor;
    int storeys = int_min(height / STOREY + 1, STOREYS_MOST);
    int storey = int_min(height / storeys, STOREY);
    for (int i = 0; i < storeys && height >= HEIGHT_LEAST; i++)
        APPEND(&hanger->lanterns, (struct lantern){at, floor + storey * i + storey / 2,
                                                   lanterns_brightness(plot->sector)});
}

static void fill_plot(struct hanger *hanger, const struct plot *plot)
{
    struct spot centre = outline_centre(plot->outline);
    centre = (struct spot){round(centre.x), round(centre.y)};
    try_spot(hanger, plot, centre);
    const struct extent *extent = &plot->extent;
    for (int y = (int)(extent->bottom - centre.y) / GRID; centre.y + y * GRID < extent->top; y++) {
        for (int x = (int)(extent->left - centre.x) / GRID; centre.x + x * GRID < extent->right;
             x++)
            try_spot(hanger, plot, (struct spot){centre.x + x * GRID, centre.y + y * GRID});
    }
}

static int compare_eastward(const void *a, const void *b)
{
    const struct lantern *first = a, *second = b;
    if (first->at.x != second->at.x)
        return first->at.x < second->at.x ? -1 : 1;
    if (first->at.y != second->at.y)
        return first->at.y < second->at.y ? -1 : 1;
    return first->height - second->height;
}

/* The light that falls on a lamp from itself and the rest, were each of brightness 1. Walls are not
 * looked for; ARRIVING_SHARE allows for them too. */
static double crowding(const struct hanger *hanger, int index)
{
    const struct lantern *all = hanger->lanterns.items, *own = &all[index];
    double sum = ARRIVING_SHARE;
    for (int way = -1; way <= 1; way += 2) {
        for (int i = index + way;
             i >= 0 && i < hanger->lanterns.count && fabs(all[i].at.x - own->at.x) < REACH;
             i += way) {
            double distance = vector_length(vector_of(
                all[i].at.x - own->at.x, all[i].at.y - own->at.y, all[i].height - own->height));
            sum += distance < REACH ? ARRIVING_SHARE * (1 - distance / REACH) : 0;
        }
    }
    return sum;
}

void lanterns_hang(struct draft *draft)
{
    const struct plan *plan = &draft->plan;
    struct hanger hanger = {.plan = plan};
    for (int sector = 0; sector < plan->level->sector_count; sector++) {
        hanger.first = hanger.lanterns.count;
        for (int i = plan->first_plots[sector]; i != PLOT_NONE;
             i = plan->plots.items[i].next_in_sector)
            fill_plot(&hanger, &plan->plots.items[i]);
    }
    if (hanger.lanterns.count)
        qsort(hanger.lanterns.items, hanger.lanterns.count, sizeof(struct lantern),
              compare_eastward);

    for (int i = 0; i < hanger.lanterns.count; i++) {
        const struct lantern *lantern = &hanger.lanterns.items[i];
        int light = int_max((int)(lantern->brightness / crowding(&hanger, i)), 1);
        int fading = int_max(light * 1000 / REACH, 1);
        draft_entity(draft, "light");
        draft_origin(draft, lantern->at, lantern->height);
        draft_key(draft, "light", "%d", light);
        draft_key(draft, "wait", "%d.%03d", fading / 1000, fading % 1000);
        draft_key(draft, "_anglescale", "0.1");
    }
    LIST_RELEASE(&hanger.lanterns);
}
