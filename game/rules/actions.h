/* What a frame can do as it is entered. data/definitions names these in lower case. A weapon's
 * action does nothing in a thing's frame, nor a thing's in a weapon's. */
#pragma once

enum action {
    ACTION_NONE,

    /* Weapons: weapons.c */
    ACTION_HOLD_READY,
    ACTION_LOWER,
    ACTION_RAISE,
    ACTION_REFIRE,
    ACTION_CHECK_AMMO,
    ACTION_FLASH,
    ACTION_LIGHT_OFF,
    ACTION_LIGHT_LOW,
    ACTION_LIGHT_HIGH,
    ACTION_CHARGE_BFG,
    ACTION_OPEN_BREECH,
    ACTION_LOAD_BREECH,
    ACTION_CLOSE_BREECH,

    /* Their attacks: firing.c */
    ACTION_PUNCH,
    ACTION_SAW,
    ACTION_FIRE_PISTOL,
    ACTION_FIRE_SHOTGUN,
    ACTION_FIRE_SUPER_SHOTGUN,
    ACTION_FIRE_CHAINGUN,
    ACTION_FIRE_ROCKET,
    ACTION_FIRE_PLASMA,
    ACTION_FIRE_BFG,

    /* Things: actions.c */
    ACTION_LOOK,
    ACTION_CHASE,
    ACTION_HOOF_STEP,
    ACTION_METAL_STEP,
    ACTION_SPIDER_STEP,
    ACTION_FACE,
    ACTION_CRY_OUT,
    ACTION_DEATH_CRY,
    ACTION_PLAYER_DEATH_CRY,
    ACTION_SPLATTER,
    ACTION_COLLAPSE,
    ACTION_EXPLODE,
    ACTION_BFG_SPRAY,
    ACTION_RIFLE_SHOT,
    ACTION_SHOTGUN_BLAST,
    ACTION_CHAINGUN_SHOT,
    ACTION_GUNNER_KEEP_FIRING,
    ACTION_SPIDER_KEEP_FIRING,
    ACTION_IMP_STRIKE,
    ACTION_DEMON_BITE,
    ACTION_CACODEMON_STRIKE,
    ACTION_BARON_STRIKE,
    ACTION_PLASMA_SHOT,
    ACTION_ROCKET_SHOT,
    ACTION_REVENANT_SWING,
    ACTION_REVENANT_PUNCH,
    ACTION_HOMING_SHOT,
    ACTION_HOME_IN,
    ACTION_MANCUBUS_ROAR,
    ACTION_VOLLEY_LEFT,
    ACTION_VOLLEY_RIGHT,
    ACTION_VOLLEY_MIDDLE,
    ACTION_CHARGE,
    ACTION_SPIT_SOUL,
    ACTION_BURST_INTO_SOULS,
    ACTION_CHASE_OR_REVIVE,
    ACTION_BEGIN_SPELL,
    ACTION_KINDLE_FLAME,
    ACTION_DETONATE_FLAME,
    ACTION_FLAME_FOLLOW,
    ACTION_FLAME_FLARE,
    ACTION_FLAME_CRACKLE,
    ACTION_BOSS_FALLEN,
    ACTION_KEEN_FALLEN,
    ACTION_BRAIN_WAKE,
    ACTION_BRAIN_CRY_OUT,
    ACTION_BRAIN_LAUNCH_CUBE,
    ACTION_BRAIN_ERUPT,
    ACTION_BRAIN_ERUPT_AGAIN,
    ACTION_END_LEVEL,
    ACTION_CUBE_FLY,
    ACTION_CUBE_HUM,

    ACTION_COUNT,
    ACTION_FIRST_FOR_THINGS = ACTION_LOOK
};

/* Only a patch can make frames of no length go round in a ring, or call each other without end. So
 * one frame may lead to only so many others at once, counting those that its actions enter. After
 * that, a thing whose frame has no length is removed, and a weapon stays as it is. */
enum { FRAME_CHAIN_LIMIT = 10000, ACTION_DEPTH_LIMIT = 64 };

struct game;
struct thing;

void action_run(struct game *game, struct thing *thing, enum action action);
