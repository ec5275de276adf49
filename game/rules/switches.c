#include "game/rules/switches.h"

#include "world/wad/wad.h"

static picture_id other_position(const struct art *art, picture_id picture)
{
    char name[WAD_NAME_LENGTH + 1];
    if (picture == PICTURE_NONE || !text_copy(name, sizeof name, art_name(art, picture)) ||
        !(text_starts_with(name, "SW1") || text_starts_with(name, "SW2")))
        return PICTURE_NONE;
    name[2] = name[2] == '1' ? '2' : '1';
    return art_find(art, ART_WALL, name);
}

static void wind_spring(struct game *game, struct pressed_switch pressed)
{
    struct stage *stage = &game->stage;
    for (int i = 0; i < stage->switches.count; i++)
        if (stage->switches.items[i].line == pressed.line)
            return;
    if (LIST_RESERVE(&stage->switches, 1))
        stage->switches.items[stage->switches.count++] = pressed;
    else
        game->out_of_memory = true;
}

void switches_press(struct game *game, struct line *line, bool repeats)
{
    struct side *side = line->sides[0];
    picture_id *places[] = {&side->upper, &side->middle, &side->lower};
    if (!repeats)
        line->special = 0;
    for (int i = 0; i < COUNT_OF(places); i++) {
        picture_id other = other_position(content_art(game->content), *places[i]);
        if (other == PICTURE_NONE)
            continue;
        if (repeats)
            wind_spring(game,
                        (struct pressed_switch){line, places[i], *places[i], TICS_PER_SECOND});
        *places[i] = other;
        event_sector_sound(game, line->front, SOUND_SWTCHN);
        return;
    }
}

void switches_tick(struct game *game)
{
    struct stage *stage = &game->stage;
    for (int i = stage->switches.count - 1; i >= 0; i--) {
        struct pressed_switch *pressed = &stage->switches.items[i];
        if (--pressed->tics > 0)
            continue;
        *pressed->place = pressed->picture;
        event_sector_sound(game, pressed->line->front, SOUND_SWTCHN);
        *pressed = stage->switches.items[--stage->switches.count];
    }
}
