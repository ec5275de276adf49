#include "game/rules/monsters.h"

#include "game/rules/geometry.h"
#include "game/rules/pursuit.h"
#include "game/rules/random.h"
#include "game/rules/shots.h"
#include "game/rules/sight.h"

enum {
    FUZZY_SCATTER = ANGLE_45 / 256,
    PLAYERS_A_GLANCE = 2,
    ARM_LENGTH = FIXED(44),
    GRUNT_CHANCE = 3
};

static const struct thing_type *type_of(const struct game *game, const struct thing *monster)
{
    return &game->definitions.things[monster->type];
}

static fixed distance_to(const struct thing *monster, const struct thing *other)
{
    return geometry_distance(thing_point(other), thing_point(monster));
}

static bool sees_target(struct game *game, struct thing *monster)
{
    return sight_is_clear(&game->stage, monster, monster->target);
}

/* Some voices come in sets, of which any one may be heard. */
struct voices {
    enum sound first, last;
};

enum { VOICE_SETS = 2 };

static const struct voices waking[VOICE_SETS] = {{SOUND_POSIT1, SOUND_POSIT3},
                                                 {SOUND_BGSIT1, SOUND_BGSIT2}};
static const struct voices dying[VOICE_SETS] = {{SOUND_PODTH1, SOUND_PODTH3},
                                                {SOUND_BGDTH1, SOUND_BGDTH2}};

static void call_out(struct game *game, struct thing *monster, enum sound sound,
                     const struct voices sets[VOICE_SETS])
{
    for (int i = 0; i < VOICE_SETS; i++)
        if (sound >= sets[i].first && sound <= sets[i].last)
            sound = sets[i].first + random_byte(game) % (sets[i].last - sets[i].first + 1);
    event_sound(game, type_of(game, monster)->traits & TRAIT_LOUD ? NULL : monster, sound);
}

void monster_death_cry(struct game *game, struct thing *monster)
{
    call_out(game, monster, type_of(game, monster)->death_sound, dying);
}

static bool is_behind(const struct thing *monster, const struct thing *other)
{
    angle turn = thing_bearing(monster, other) - monster->figure.angle;
    return turn > ANGLE_90 && turn < ANGLE_270 && distance_to(monster, other) > MELEE_RANGE;
}

bool monster_find_player(struct game *game, struct thing *monster, bool all_round)
{
    /* Demo quirk: the glance ends on reaching the seat before the one it began at, so a monster
     * that begins at the second seat misses a lone player once. */
    int last = (monster->next_player + PLAYER_LIMIT - 1) % PLAYER_LIMIT;
    const struct player *missed = NULL;
    for (int glanced = 0;; monster->next_player = (monster->next_player + 1) % PLAYER_LIMIT) {
        if (!game->setup.joined[monster->next_player])
            continue;
        const struct player *player = &game->players[monster->next_player];
        if (glanced++ == PLAYERS_A_GLANCE || monster->next_player == last || player == missed)
            return false;
        if (player->health > 0 && (all_round || !is_behind(monster, player->body)) &&
            sight_is_clear(&game->stage, monster, player->body)) {
            monster->target = player->body;
            return true;
        }
        missed = player;
    }
}

static bool hears_enemy(struct game *game, struct thing *monster)
{
    struct thing *maker = stage_sector(&game->stage, monster->sector)->noise_maker;
    if (!maker || !(maker->flags & IS_SHOOTABLE))
        return false;
    monster->target = maker;
    return !(monster->flags & IS_DEAF) || sees_target(game, monster);
}

void monster_look(struct game *game, struct thing *monster)
{
    monster->grudge = 0;
    if (!hears_enemy(game, monster) && !monster_find_player(game, monster, false))
        return;
    call_out(game, monster, type_of(game, monster)->see_sound, waking);
    thing_enter_frame(game, monster, type_of(game, monster)->see_frame);
}

void monster_face(struct game *game, struct thing *monster)
{
    if (!monster->target)
        return;
    monster->flags &= ~IS_DEAF;
    monster->figure.angle = thing_bearing(monster, monster->target);
    if (monster->target->flags & IS_FUZZY)
        monster->figure.angle += random_scatter(game, FUZZY_SCATTER);
}

bool monster_can_reach(struct game *game, struct thing *monster)
{
    const struct thing *target = monster->target;
    return target && distance_to(monster, target) < ARM_LENGTH + type_of(game, target)->radius &&
           sees_target(game, monster);
}

/* The further off the target, the likelier the monster is to walk on instead. */
static bool decides_to_shoot(struct game *game, struct thing *monster)
{
    enum {
        NEAR = 64,
        NEAR_WITHOUT_MELEE = 192,
        SHORT_RANGE = 896,
        FIST_RANGE = 196,
        MOST_RELUCTANT = 200,
        RELENTLESS = 160
    };
    bool provoked = monster->flags & IS_PROVOKED;
    if ((monster->reaction && !provoked) || !sees_target(game, monster))
        return false;
    monster->flags &= ~IS_PROVOKED;
    if (provoked)
        return true;

    const struct thing_type *type = type_of(game, monster);
    int reluctance = fixed_whole(distance_to(monster, monster->target) -
                                 FIXED(type->melee_frame ? NEAR : NEAR_WITHOUT_MELEE));
    if ((type->traits & TRAIT_SHORT_RANGE && reluctance > SHORT_RANGE) ||
        (type->traits & TRAIT_PREFERS_FIST && reluctance < FIST_RANGE))
        return false;
    if (type->traits & TRAIT_EAGER)
        reluctance >>= 1;
    return random_byte(game) >=
           int_min(reluctance, type->traits & TRAIT_RELENTLESS ? RELENTLESS : MOST_RELUCTANT);
}

static bool begin_attack(struct game *game, struct thing *monster)
{
    const struct thing_type *type = type_of(game, monster);
    if (type->melee_frame && monster_can_reach(game, monster)) {
        event_sound(game, monster, type->attack_sound);
        thing_enter_frame(game, monster, type->melee_frame);
        return true;
    }
    if (!type->missile_frame || (monster->steps && !setup_is_fast(&game->setup)) ||
        !decides_to_shoot(game, monster))
        return false;
    thing_enter_frame(game, monster, type->missile_frame);
    monster->flags |= IS_RECOVERING;
    return true;
}

static void turn_toward_course(struct thing *monster)
{
    if (monster->course == COURSE_NONE)
        return;
    monster->figure.angle &= ~(ANGLE_45 - 1);
    int32_t excess = (int32_t)(monster->figure.angle - monster->course * ANGLE_45);
    if (excess)
        monster->figure.angle += excess > 0 ? -ANGLE_45 : ANGLE_45;
}

static bool prefers_another_player(struct game *game, struct thing *monster)
{
    return setup_is_shared(&game->setup) && !monster->grudge && !sees_target(game, monster) &&
           monster_find_player(game, monster, true);
}

void monster_chase(struct game *game, struct thing *monster)
{
    const struct thing_type *type = type_of(game, monster);
    const struct thing *target = monster->target;
    if (monster->reaction)
        monster->reaction--;
    if (monster->grudge)
        monster->grudge = target && target->health > 0 ? monster->grudge - 1 : 0;
    turn_toward_course(monster);

    if (!target || !(target->flags & IS_SHOOTABLE)) {
        if (!monster_find_player(game, monster, true))
            thing_enter_frame(game, monster, type->spawn_frame);
    } else if (monster->flags & IS_RECOVERING) {
        monster->flags &= ~IS_RECOVERING;
        if (!setup_is_fast(&game->setup))
            pursuit_change_course(game, monster);
    } else if (!begin_attack(game, monster) && !prefers_another_player(game, monster)) {
        pursuit_walk(game, monster);
        if (type->idle_sound && random_byte(game) < GRUNT_CHANCE)
            event_sound(game, monster, type->idle_sound);
    }
}
