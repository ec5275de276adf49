#include "game/rules/scenery.h"

#include "game/rules/line_specials.h"
#include "world/wad/wad.h"

enum { TICS_A_PICTURE = 8 };

/* An animation runs through all that the WAD lists from its first picture to its last. */
static const struct {
    enum art_kind kind;
    const char *first, *last;
} animations[] = {
    {ART_FLAT, "NUKAGE1", "NUKAGE3"},   {ART_FLAT, "FWATER1", "FWATER4"},
    {ART_FLAT, "SWATER1", "SWATER4"},   {ART_FLAT, "LAVA1", "LAVA4"},
    {ART_FLAT, "BLOOD1", "BLOOD3"},     {ART_FLAT, "RROCK05", "RROCK08"},
    {ART_FLAT, "SLIME01", "SLIME04"},   {ART_FLAT, "SLIME05", "SLIME08"},
    {ART_FLAT, "SLIME09", "SLIME12"},   {ART_WALL, "BLODGR1", "BLODGR4"},
    {ART_WALL, "SLADRIP1", "SLADRIP3"}, {ART_WALL, "BLODRIP1", "BLODRIP4"},
    {ART_WALL, "FIREWALA", "FIREWALL"}, {ART_WALL, "GSTFONT1", "GSTFONT3"},
    {ART_WALL, "FIRELAV3", "FIRELAVA"}, {ART_WALL, "FIREMAG1", "FIREMAG3"},
    {ART_WALL, "FIREBLU1", "FIREBLU2"}, {ART_WALL, "ROCKRED1", "ROCKRED3"},
    {ART_WALL, "BFALL1", "BFALL4"},     {ART_WALL, "SFALL1", "SFALL4"},
    {ART_WALL, "WFALL1", "WFALL4"},     {ART_WALL, "DBRAIN1", "DBRAIN4"},
};

struct cycle {
    int first, count;
    int phase; /* quirk: the first picture's number among DOOM's walls or flats */
};

struct scenery {
    struct cycle cycles[COUNT_OF(animations)];
    int scroller_count;
    struct side **scrollers;
};

static struct cycle find_cycle(const struct content *content, int animation)
{
    const struct art *art = content_art(content);
    const struct wad *wad = content_wad(content);
    enum art_kind kind = animations[animation].kind;
    int first = art_find(art, kind, animations[animation].first);
    int last = art_find(art, kind, animations[animation].last);
    if (!wad || first == PICTURE_NONE || last <= first)
        return (struct cycle){0};
    int place = kind == ART_WALL ? first
                                 : wad_find_in(wad, WAD_FLATS, animations[animation].first) -
                                       wad_find(wad, "F_START");
    return (struct cycle){first, last - first + 1, int_max(place - 1, 0)};
}

static bool scrolls(const struct line *line)
{
    return line_special_of(line->special)->effect == EFFECT_SCROLL;
}

bool scenery_create(struct stage *stage, const struct content *content)
{
    const struct level *level = stage->level;
    int pictures = art_count(content_art(content)), scrollers = 0;
    for (int i = 0; i < level->line_count; i++)
        scrollers += scrolls(&level->lines[i]);
    struct scenery *scenery = stage->scenery = ARENA_NEW(&stage->arena, struct scenery, 1);
    stage->substitutes = ARENA_NEW(&stage->arena, picture_id, pictures);
    if (!scenery || !stage->substitutes)
        return false;
    scenery->scrollers = ARENA_NEW(&stage->arena, struct side *, scrollers + 1);
    if (!scenery->scrollers)
        return false;

    for (int i = 0; i < level->line_count; i++)
        if (scrolls(&level->lines[i]))
            scenery->scrollers[scenery->scroller_count++] = level->lines[i].sides[0];
    for (int id = 0; id < pictures; id++)
        stage->substitutes[id] = id;
    for (int i = 0; i < COUNT_OF(animations); i++)
        scenery->cycles[i] = find_cycle(content, i);
    return true;
}

void scenery_animate(struct stage *stage, int time)
{
    for (int i = 0; i < COUNT_OF(animations); i++) {
        const struct cycle *cycle = &stage->scenery->cycles[i];
        for (int n = 0; n < cycle->count; n++)
            stage->substitutes[cycle->first + n] =
                cycle->first + (time / TICS_A_PICTURE + cycle->phase + n) % cycle->count;
    }
}

void scenery_tick(struct stage *stage)
{
    if (stage->time % TICS_A_PICTURE == 0)
        scenery_animate(stage, stage->time);
    for (int i = 0; i < stage->scenery->scroller_count; i++)
        stage->scenery->scrollers[i]->x_offset += FIXED_ONE;
}
