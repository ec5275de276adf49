/* The figures that the game plays by. They are written in data/definitions, from which the build
 * makes `definitions_original` and the names THING_IMP, FRAME_IMP_SEE, SPRITE_TROO, SOUND_PISTOL.
 * Everything is numbered as DeHackEd addresses it, except that things count from 0 here and from 1
 * there. To patch the game, change a copy and give that to game_create. */
#pragma once

#include <stdbool.h>

#include "base/fixed.h"
#include "definition_names.h"
#include "game/rules/actions.h"

/* The first eight are also the slots that a command selects. */
enum weapon {
    WEAPON_FIST,
    WEAPON_PISTOL,
    WEAPON_SHOTGUN,
    WEAPON_CHAINGUN,
    WEAPON_LAUNCHER,
    WEAPON_PLASMA,
    WEAPON_BFG,
    WEAPON_CHAINSAW,
    WEAPON_SUPER_SHOTGUN,
    WEAPON_COUNT,
    WEAPON_NONE = WEAPON_COUNT
};

enum ammo { AMMO_BULLETS, AMMO_SHELLS, AMMO_CELLS, AMMO_ROCKETS, AMMO_COUNT, AMMO_NONE = 5 };

enum { FOREVER = -1 };

/* One step of an animation. Its action runs as it is entered; entering FRAME_NONE is the end. */
struct frame {
    int16_t tics; /* or FOREVER */
    uint16_t next;
    uint8_t sprite, letter; /* letter 0 is A */
    bool bright;
    uint8_t action;               /* enum action */
    int16_t overlay_x, overlay_y; /* unless x is 0, where a patch has a weapon jump to */
};

/* A thing starts with those of its type. The values are DeHackEd's "Bits". */
enum thing_flag {
    IS_PICKUP = 1 << 0,
    IS_SOLID = 1 << 1,
    IS_SHOOTABLE = 1 << 2,
    IS_UNSEEN = 1 << 3,      /* in no sector's list of figures */
    IS_UNTOUCHABLE = 1 << 4, /* in no block's list, so nothing runs into it */
    IS_DEAF = 1 << 5,        /* wakes to a noise only if it sees the maker */
    IS_PROVOKED = 1 << 6,    /* just hurt: shoots back at once */
    IS_RECOVERING = 1 << 7,  /* just shot: takes a step before it shoots again */
    IS_HANGING = 1 << 8,
    IS_WEIGHTLESS = 1 << 9,
    IS_LEAPER = 1 << 10, /* may go over high ledges */
    IS_COLLECTOR = 1 << 11,
    IS_GHOST = 1 << 12, /* passes through everything */
    IS_SLIDER = 1 << 13,
    IS_FLIER = 1 << 14,
    IS_TELEPORTING = 1 << 15, /* ignores heights when it moves */
    IS_MISSILE = 1 << 16,
    IS_DROPPED = 1 << 17,
    IS_FUZZY = 1 << 18,
    IS_BLOODLESS = 1 << 19,
    IS_CORPSE = 1 << 20,
    IS_CHANGING_HEIGHT = 1 << 21, /* a flier on its way to a gap, not to its target */
    IS_COUNTED_KILL = 1 << 22,
    IS_COUNTED_ITEM = 1 << 23,
    IS_CHARGING = 1 << 24,
    IS_NOT_IN_DEATHMATCH = 1 << 25,
    IS_COLOURED_SHIFT = 26, /* two bits: figure.colour */
};

/* Habits that belong to a type's number, so that no DeHackEd patch can move them. */
enum thing_trait {
    TRAIT_LOUD = 1 << 0, /* its waking and dying are heard all over the level */
    TRAIT_BLAST_PROOF = 1 << 1,
    TRAIT_EAGER = 1 << 2,        /* judges its range to be half what it is */
    TRAIT_RELENTLESS = 1 << 3,   /* likelier to shoot from far off */
    TRAIT_SHORT_RANGE = 1 << 4,  /* does not attack from far off */
    TRAIT_PREFERS_FIST = 1 << 5, /* does not shoot from near by */
    TRAIT_ALOOF = 1 << 6,        /* is never retaliated against, and holds no grudge itself */
    TRAIT_MONSTER = 1 << 7,      /* left out with the monsters, though no kill is counted */
    TRAIT_NO_TRIGGERS = 1 << 8,  /* sets off no line that it crosses */
    TRAIT_NO_RETURN = 1 << 9,    /* does not come back in a deathmatch */
};

struct thing_type {
    int health, reaction_tics, pain_chance, mass, damage;
    int speed; /* a monster's is in units a step; a missile's is fixed point, a tic */
    fixed radius, height;
    uint32_t flags;
    int editor_number; /* or -1 */
    uint16_t spawn_frame, see_frame, pain_frame, melee_frame, missile_frame;
    uint16_t death_frame, gib_frame, raise_frame;
    uint8_t see_sound, attack_sound, pain_sound, death_sound, idle_sound;
    uint8_t drops;   /* what it leaves when killed; THING_PLAYER for nothing */
    uint8_t species; /* a type; missiles do not hurt their maker's species */
    uint16_t traits;
};

struct weapon_type {
    enum ammo ammo;
    int ammo_per_shot;
    uint16_t raise_frame, lower_frame, ready_frame, fire_frame, flash_frame;
};

struct ammo_type {
    int limit, clip;
};

struct sound_type {
    char name[7];     /* its lump is DS and this */
    uint8_t priority; /* the lower wins */
};

/* DeHackEd's "Misc". An armour class of 1 absorbs a third of the damage, any other a half. */
struct tuning {
    int start_health, start_bullets;
    int bonus_health_limit, bonus_armour_limit;
    int green_armour_class, blue_armour_class;
    int soulsphere_limit, soulsphere_health, megasphere_health;
    int god_health;
    int arsenal_armour, arsenal_armour_class;
    int keys_arsenal_armour, keys_arsenal_armour_class;
    int missiles_hurt_own_species;
};

enum { PAR_EPISODES = 3, EPISODE_MAPS = 9, SEQUEL_MAPS = 32 };

struct definitions {
    struct frame frames[FRAME_COUNT];
    struct thing_type things[THING_COUNT];
    struct weapon_type weapons[WEAPON_COUNT];
    struct ammo_type ammo[AMMO_COUNT];
    struct sound_type sounds[SOUND_COUNT];
    char sprite_names[SPRITE_COUNT][5]; /* for art_index_sprites */
    struct tuning tuning;
    int episode_pars[PAR_EPISODES][EPISODE_MAPS], sequel_pars[SEQUEL_MAPS]; /* seconds */
};

extern const struct definitions definitions_original;
