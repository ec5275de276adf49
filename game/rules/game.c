#include "game/rules/game.h"

#include <string.h>

#include "base/memory.h"
#include "base/platform.h"
#include "game/rules/births.h"
#include "game/rules/locator.h"
#include "game/rules/progress.h"

static void quicken(struct definitions *definitions)
{
    static const enum thing_kind fireballs[] = {THING_IMP_FIREBALL, THING_CACODEMON_FIREBALL,
                                                THING_BARON_FIREBALL};
    for (int frame = FRAME_DEMON_SEE; frame < FRAME_DEMON_DEATH; frame++)
        definitions->frames[frame].tics >>= 1;
    for (int i = 0; i < COUNT_OF(fireballs); i++)
        definitions->things[fireballs[i]].speed = FIXED(20);
}

struct game *game_create_empty(struct content *content, const struct definitions *definitions,
                               const struct game_setup *setup, struct error *error)
{
    struct game *game = memory_zeroed(sizeof *game);
    if (!game) {
        error_set(error, "out of memory");
        return NULL;
    }
    game->content = content;
    game->edition = edition_of(content);
    game->setup = *setup;
    game->setup.joined[0] |= !setup_is_shared(setup);
    game->definitions = *definitions;
    if (setup_is_fast(setup))
        quicken(&game->definitions);
    for (int i = 0; i < PLAYER_LIMIT; i++)
        game->players[i].life = LIFE_AWAITING_BIRTH;

    if (!setup->level[0])
        text_copy(game->setup.level, LEVEL_NAME_SIZE, content_first_level(content));
    return game;
}

struct game *game_create(struct content *content, const struct definitions *definitions,
                         const struct game_setup *setup, struct error *error)
{
    struct game *game = game_create_empty(content, definitions, setup, error);
    if (game && stage_begin(game, game->setup.level, error))
        return game;
    game_destroy(game);
    return NULL;
}

void game_destroy(struct game *game)
{
    if (!game)
        return;
    stage_release(&game->stage);
    LIST_RELEASE(&game->events);
    platform_free(game);
}

static void revive_players(struct game *game)
{
    for (int i = 0; i < PLAYER_LIMIT; i++) {
        if (!game->setup.joined[i] || game->players[i].life != LIFE_AWAITING_BIRTH)
            continue;
        if (setup_is_shared(&game->setup))
            birth_again(game, i);
        else
            game->pending = PENDING_RESTART;
    }
}

static void take_commands(struct game *game, const struct player_command commands[PLAYER_LIMIT])
{
    for (int i = 0; i < PLAYER_LIMIT; i++) {
        if (!game->setup.joined[i])
            continue;
        game->players[i].command = commands[i];
        if ((commands[i].buttons & BUTTON_REQUEST_MASK) == BUTTON_PAUSE)
            game->paused = !game->paused;
    }
}

bool game_tick(struct game *game, const struct player_command commands[PLAYER_LIMIT],
               struct error *error)
{
    game->events.count = game->stage.action_births = 0;
    revive_players(game);
    if (!progress_settle_pending(game, error))
        return false;
    take_commands(game, commands);
    game->phase_tic++;
    if (game->phase != PHASE_LEVEL)
        progress_tick_between_levels(game);
    else if (!game->paused)
        stage_tick(game);
    game->tic++;
    if (stage_is_overrun(&game->stage))
        return error_set(error, "%s: the patch makes more than %d things in one tic",
                         game->stage.level->name, ACTION_BIRTH_LIMIT);
    if (game->out_of_memory && pool_is_full(&game->stage.pool))
        return error_set(error, "%s: more than %d things at once", game->stage.level->name,
                         POOL_LIMIT);
    return !game->out_of_memory || error_set(error, "%s: out of memory", game->stage.level->name);
}

void game_place_player(struct game *game, int player, struct point at, angle heading)
{
    struct thing *body = game->players[player].body;
    thing_relocate(game, body, at, locator_sector(&game->stage, at));
    thing_halt(body);
    body->figure.z = body->floor = body->sector->floor;
    body->ceiling = body->sector->ceiling;
    body->figure.angle = heading;
    game->players[player].eye_z = body->figure.z + game->players[player].eye_height;
}
