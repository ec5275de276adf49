#include "game/rules/actions.h"

#include "game/rules/arch_vile.h"
#include "game/rules/attacks.h"
#include "game/rules/boss_brain.h"
#include "game/rules/bosses.h"
#include "game/rules/damage.h"
#include "game/rules/missiles.h"
#include "game/rules/monsters.h"
#include "game/rules/progress.h"

enum { EXPLOSION_STRENGTH = 128, GRUESOME_HEALTH = -50, FAN = ANGLE_90 / 8 };

static void cry_out(struct game *game, struct thing *thing)
{
    event_sound(game, thing, game->definitions.things[thing->type].pain_sound);
}

static void player_death_cry(struct game *game, struct thing *body)
{
    bool gruesome = edition_is_sequel(game->edition) && body->health < GRUESOME_HEALTH;
    event_sound(game, body, gruesome ? SOUND_PDIEHI : SOUND_PLDETH);
}

static void collapse(struct game *game, struct thing *thing)
{
    (void)game;
    thing->flags &= ~IS_SOLID;
}

static void explode(struct game *game, struct thing *thing)
{
    damage_blast(game, thing, thing->target, EXPLOSION_STRENGTH);
}

static void end_level(struct game *game, struct thing *thing)
{
    (void)thing;
    progress_exit(game, false);
}

#define ATTACK(...) .attack = (&(const struct attack){__VA_ARGS__})
#define VOLLEY(...) ATTACK(.missile = THING_MANCUBUS_FIREBALL, .volley = true, __VA_ARGS__)

/* An action makes its sound, and then does one of the three things. */
static const struct behaviour {
    void (*run)(struct game *game, struct thing *thing);
    const struct attack *attack;
    uint8_t persistence; /* for attack_consider_stopping */
    uint8_t sound;
    bool everywhere;
} behaviours[ACTION_COUNT] = {
    [ACTION_LOOK] = {.run = monster_look},
    [ACTION_CHASE] = {.run = monster_chase},
    [ACTION_HOOF_STEP] = {monster_chase, .sound = SOUND_HOOF},
    [ACTION_METAL_STEP] = {monster_chase, .sound = SOUND_METAL},
    [ACTION_SPIDER_STEP] = {monster_chase, .sound = SOUND_BSPWLK},
    [ACTION_FACE] = {.run = monster_face},
    [ACTION_CRY_OUT] = {.run = cry_out},
    [ACTION_DEATH_CRY] = {.run = monster_death_cry},
    [ACTION_PLAYER_DEATH_CRY] = {.run = player_death_cry},
    [ACTION_SPLATTER] = {.sound = SOUND_SLOP},
    [ACTION_COLLAPSE] = {.run = collapse},
    [ACTION_EXPLODE] = {.run = explode},
    [ACTION_BFG_SPRAY] = {.run = missile_bfg_spray},

    [ACTION_RIFLE_SHOT] = {ATTACK(.bullets = 1, .sound = SOUND_PISTOL)},
    [ACTION_SHOTGUN_BLAST] = {ATTACK(.bullets = 3, .sound = SOUND_SHOTGN)},
    [ACTION_CHAINGUN_SHOT] = {ATTACK(.bullets = 1, .sound = SOUND_SHOTGN)},
    [ACTION_GUNNER_KEEP_FIRING] = {.persistence = 40},
    [ACTION_SPIDER_KEEP_FIRING] = {.persistence = 10},
    [ACTION_IMP_STRIKE] = {ATTACK(.blow = {8, 3, SOUND_CLAW}, .missile = THING_IMP_FIREBALL)},
    [ACTION_DEMON_BITE] = {ATTACK(.blow = {10, 4, SOUND_NONE})},
    [ACTION_CACODEMON_STRIKE] = {ATTACK(.blow = {6, 10, SOUND_NONE},
                                        .missile = THING_CACODEMON_FIREBALL)},
    [ACTION_BARON_STRIKE] = {ATTACK(.blow = {8, 10, SOUND_CLAW}, .missile = THING_BARON_FIREBALL,
                                    .keeps_heading = true)},
    [ACTION_PLASMA_SHOT] = {ATTACK(.missile = THING_ARACHNOTRON_BOLT)},
    [ACTION_ROCKET_SHOT] = {ATTACK(.missile = THING_ROCKET)},
    [ACTION_REVENANT_SWING] = {ATTACK(.sound = SOUND_SKESWG)},
    [ACTION_REVENANT_PUNCH] = {ATTACK(.blow = {10, 6, SOUND_SKEPCH})},
    [ACTION_HOMING_SHOT] = {ATTACK(.missile = THING_HOMING_MISSILE, .homing = true)},
    [ACTION_HOME_IN] = {.run = missile_home_in},
    [ACTION_MANCUBUS_ROAR] = {monster_face, .sound = SOUND_MANATK},
    [ACTION_VOLLEY_LEFT] = {VOLLEY(.swing = FAN, .turns = {0, FAN})},
    [ACTION_VOLLEY_RIGHT] = {VOLLEY(.swing = -FAN, .turns = {0, -2 * FAN})},
    [ACTION_VOLLEY_MIDDLE] = {VOLLEY(.turns = {-FAN / 2, FAN / 2})},
    [ACTION_CHARGE] = {.run = attack_charge},
    [ACTION_SPIT_SOUL] = {.run = attack_spit_soul},
    [ACTION_BURST_INTO_SOULS] = {.run = attack_burst_into_souls},

    [ACTION_CHASE_OR_REVIVE] = {.run = arch_vile_chase_or_revive},
    [ACTION_BEGIN_SPELL] = {.sound = SOUND_VILATK},
    [ACTION_KINDLE_FLAME] = {.run = arch_vile_kindle_flame},
    [ACTION_DETONATE_FLAME] = {.run = arch_vile_detonate_flame},
    [ACTION_FLAME_FOLLOW] = {.run = arch_vile_flame_follow},
    [ACTION_FLAME_FLARE] = {arch_vile_flame_follow, .sound = SOUND_FLAMST},
    [ACTION_FLAME_CRACKLE] = {arch_vile_flame_follow, .sound = SOUND_FLAME},

    [ACTION_BOSS_FALLEN] = {.run = boss_fallen},
    [ACTION_KEEN_FALLEN] = {.run = boss_keen_fallen},
    [ACTION_BRAIN_WAKE] = {boss_brain_wake, .sound = SOUND_BOSSIT, .everywhere = true},
    [ACTION_BRAIN_CRY_OUT] = {.sound = SOUND_BOSPN, .everywhere = true},
    [ACTION_BRAIN_LAUNCH_CUBE] = {.run = boss_brain_launch_cube},
    [ACTION_BRAIN_ERUPT] = {boss_brain_erupt, .sound = SOUND_BOSDTH, .everywhere = true},
    [ACTION_BRAIN_ERUPT_AGAIN] = {.run = boss_brain_erupt_again},
    [ACTION_END_LEVEL] = {.run = end_level},
    [ACTION_CUBE_FLY] = {.run = boss_brain_cube_fly},
    [ACTION_CUBE_HUM] = {boss_brain_cube_fly, .sound = SOUND_BOSCUB},
};

void action_run(struct game *game, struct thing *thing, enum action action)
{
    const struct behaviour *behaviour = &behaviours[action];
    if (behaviour->sound)
        event_sound(game, behaviour->everywhere ? NULL : thing, behaviour->sound);
    if (behaviour->run)
        behaviour->run(game, thing);
    else if (behaviour->attack)
        attack_make(game, thing, behaviour->attack);
    else if (behaviour->persistence)
        attack_consider_stopping(game, thing, behaviour->persistence);
}
