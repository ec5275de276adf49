#include "game/rules/bosses.h"

#include "game/rules/mover.h"
#include "game/rules/progress.h"

enum { BOSS_TAG = 666, SECOND_BOSS_TAG = 667, ENDS_LEVEL = 0 };

struct victory {
    bool sequel;
    struct level_number level;
    enum thing_kind boss;
    int tag; /* or ENDS_LEVEL */
    enum movement_kind movement;
};

static const struct victory victories[] = {
    {false, {1, 8}, THING_BARON, BOSS_TAG, FLOOR_DOWN_TO_LOWEST},
    {false, {2, 8}, THING_CYBERDEMON, .tag = ENDS_LEVEL},
    {false, {3, 8}, THING_SPIDER_MASTERMIND, .tag = ENDS_LEVEL},
    {false, {4, 6}, THING_CYBERDEMON, BOSS_TAG, FAST_DOOR_OPEN},
    {false, {4, 8}, THING_SPIDER_MASTERMIND, BOSS_TAG, FLOOR_DOWN_TO_LOWEST},
    {true, {1, 7}, THING_MANCUBUS, BOSS_TAG, FLOOR_DOWN_TO_LOWEST},
    {true, {1, 7}, THING_ARACHNOTRON, SECOND_BOSS_TAG, FLOOR_UP_BY_TEXTURE},
};

static bool is_last_of_its_kind(const struct game *game, const struct thing *fallen)
{
    int cursor = 0;
    for (const struct thing *thing; (thing = roster_next_thing(game, &cursor));)
        if (thing != fallen && thing->type == fallen->type && thing->health > 0)
            return false;
    return true;
}

static bool has_survivor(const struct game *game)
{
    for (int i = 0; i < PLAYER_LIMIT; i++)
        if (game->setup.joined[i] && game->players[i].health > 0)
            return true;
    return false;
}

static bool is_won_by(const struct game *game, const struct victory *victory,
                      const struct thing *boss)
{
    struct level_number level = game->stage.number;
    if (victory->sequel != edition_is_sequel(game->edition) ||
        victory->level.episode != level.episode || victory->level.map != level.map)
        return false;
    /* Before The Ultimate DOOM any boss would do, but for a baron outside the first episode. */
    if (game->edition < EDITION_ULTIMATE && level.map == EPISODE_LAST_MAP &&
        boss->type != THING_BARON)
        return true;
    return victory->boss == boss->type;
}

void boss_fallen(struct game *game, struct thing *boss)
{
    for (const struct victory *victory = victories; victory < victories + COUNT_OF(victories);
         victory++) {
        if (!is_won_by(game, victory, boss) || !has_survivor(game) ||
            !is_last_of_its_kind(game, boss))
            continue;
        if (victory->tag == ENDS_LEVEL)
            progress_exit(game, false);
        else
            mover_start_tagged(game, victory->movement, victory->tag, NULL);
    }
}

void boss_keen_fallen(struct game *game, struct thing *keen)
{
    keen->flags &= ~IS_SOLID;
    if (is_last_of_its_kind(game, keen))
        mover_start_tagged(game, DOOR_OPEN, BOSS_TAG, NULL);
}
