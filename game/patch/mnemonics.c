/* The names that BEX patches have for actions and for a thing's flags. */
#include "game/patch/reading.h"

static const char *const action_names[ACTION_COUNT] = {
    [ACTION_NONE] = "NULL",
    [ACTION_HOLD_READY] = "WeaponReady",
    [ACTION_LOWER] = "Lower",
    [ACTION_RAISE] = "Raise",
    [ACTION_REFIRE] = "ReFire",
    [ACTION_CHECK_AMMO] = "CheckReload",
    [ACTION_FLASH] = "GunFlash",
    [ACTION_LIGHT_OFF] = "Light0",
    [ACTION_LIGHT_LOW] = "Light1",
    [ACTION_LIGHT_HIGH] = "Light2",
    [ACTION_CHARGE_BFG] = "BFGsound",
    [ACTION_OPEN_BREECH] = "OpenShotgun2",
    [ACTION_LOAD_BREECH] = "LoadShotgun2",
    [ACTION_CLOSE_BREECH] = "CloseShotgun2",
    [ACTION_PUNCH] = "Punch",
    [ACTION_SAW] = "Saw",
    [ACTION_FIRE_PISTOL] = "FirePistol",
    [ACTION_FIRE_SHOTGUN] = "FireShotgun",
    [ACTION_FIRE_SUPER_SHOTGUN] = "FireShotgun2",
    [ACTION_FIRE_CHAINGUN] = "FireCGun",
    [ACTION_FIRE_ROCKET] = "FireMissile",
    [ACTION_FIRE_PLASMA] = "FirePlasma",
    [ACTION_FIRE_BFG] = "FireBFG",
    [ACTION_LOOK] = "Look",
    [ACTION_CHASE] = "Chase",
    [ACTION_HOOF_STEP] = "Hoof",
    [ACTION_METAL_STEP] = "Metal",
    [ACTION_SPIDER_STEP] = "BabyMetal",
    [ACTION_FACE] = "FaceTarget",
    [ACTION_CRY_OUT] = "Pain",
    [ACTION_DEATH_CRY] = "Scream",
    [ACTION_PLAYER_DEATH_CRY] = "PlayerScream",
    [ACTION_SPLATTER] = "XScream",
    [ACTION_COLLAPSE] = "Fall",
    [ACTION_EXPLODE] = "Explode",
    [ACTION_BFG_SPRAY] = "BFGSpray",
    [ACTION_RIFLE_SHOT] = "PosAttack",
    [ACTION_SHOTGUN_BLAST] = "SPosAttack",
    [ACTION_CHAINGUN_SHOT] = "CPosAttack",
    [ACTION_GUNNER_KEEP_FIRING] = "CPosRefire",
    [ACTION_SPIDER_KEEP_FIRING] = "SpidRefire",
    [ACTION_IMP_STRIKE] = "TroopAttack",
    [ACTION_DEMON_BITE] = "SargAttack",
    [ACTION_CACODEMON_STRIKE] = "HeadAttack",
    [ACTION_BARON_STRIKE] = "BruisAttack",
    [ACTION_PLASMA_SHOT] = "BspiAttack",
    [ACTION_ROCKET_SHOT] = "CyberAttack",
    [ACTION_REVENANT_SWING] = "SkelWhoosh",
    [ACTION_REVENANT_PUNCH] = "SkelFist",
    [ACTION_HOMING_SHOT] = "SkelMissile",
    [ACTION_HOME_IN] = "Tracer",
    [ACTION_MANCUBUS_ROAR] = "FatRaise",
    [ACTION_VOLLEY_LEFT] = "FatAttack1",
    [ACTION_VOLLEY_RIGHT] = "FatAttack2",
    [ACTION_VOLLEY_MIDDLE] = "FatAttack3",
    [ACTION_CHARGE] = "SkullAttack",
    [ACTION_SPIT_SOUL] = "PainAttack",
    [ACTION_BURST_INTO_SOULS] = "PainDie",
    [ACTION_CHASE_OR_REVIVE] = "VileChase",
    [ACTION_BEGIN_SPELL] = "VileStart",
    [ACTION_KINDLE_FLAME] = "VileTarget",
    [ACTION_DETONATE_FLAME] = "VileAttack",
    [ACTION_FLAME_FOLLOW] = "Fire",
    [ACTION_FLAME_FLARE] = "StartFire",
    [ACTION_FLAME_CRACKLE] = "FireCrackle",
    [ACTION_BOSS_FALLEN] = "BossDeath",
    [ACTION_KEEN_FALLEN] = "KeenDie",
    [ACTION_BRAIN_WAKE] = "BrainAwake",
    [ACTION_BRAIN_CRY_OUT] = "BrainPain",
    [ACTION_BRAIN_LAUNCH_CUBE] = "BrainSpit",
    [ACTION_BRAIN_ERUPT] = "BrainScream",
    [ACTION_BRAIN_ERUPT_AGAIN] = "BrainExplode",
    [ACTION_END_LEVEL] = "BrainDie",
    [ACTION_CUBE_FLY] = "SpawnFly",
    [ACTION_CUBE_HUM] = "SpawnSound",
};

/* By bit. The last four are later ports', and do nothing. */
static const char *const flag_names[] = {
    "SPECIAL",  "SOLID",        "SHOOTABLE",    "NOSECTOR",     "NOBLOCKMAP", "AMBUSH",
    "JUSTHIT",  "JUSTATTACKED", "SPAWNCEILING", "NOGRAVITY",    "DROPOFF",    "PICKUP",
    "NOCLIP",   "SLIDE",        "FLOAT",        "TELEPORT",     "MISSILE",    "DROPPED",
    "SHADOW",   "NOBLOOD",      "CORPSE",       "INFLOAT",      "COUNTKILL",  "COUNTITEM",
    "SKULLFLY", "NOTDMATCH",    "TRANSLATION1", "TRANSLATION2", "TOUCHY",     "BOUNCES",
    "FRIEND",   "TRANSLUCENT",
};

/* Boom's names for the bits from IS_COLOURED_SHIFT up. */
static const char *const older_flag_names[] = {"TRANSLATION", "UNUSED1", "UNUSED2", "UNUSED3",
                                               "UNUSED4"};

/* -1 if it is none of them. */
static int find_name(struct word word, const char *const *names, int count)
{
    while (--count >= 0 && !word_is(word, names[count]))
        continue;
    return count;
}

static bool read_flag(struct reading *reading, struct word word, int *flag)
{
    int bit = find_name(word, flag_names, COUNT_OF(flag_names));
    int older = find_name(word, older_flag_names, COUNT_OF(older_flag_names));
    if (bit >= 0 || older >= 0) {
        *flag = (int)(1u << (bit >= 0 ? bit : IS_COLOURED_SHIFT + older));
        return true;
    }
    return reading_number(reading, word, flag) ||
           scanner_fail(&reading->scanner, reading->error, "there is no flag \"%.*s\"",
                        QUOTE(word));
}

bool mnemonics_read_flags(struct reading *reading, struct word text, int *flags)
{
    *flags = 0;
    text = reading_cut(&text, "#");
    for (struct word word; (word = reading_cut(&text, " \t+|,")).length;) {
        int flag;
        if (!read_flag(reading, word, &flag))
            return false;
        *flags |= flag;
    }
    return true;
}

/* "Frame 452 = Chase" */
bool mnemonics_set_action(struct reading *reading, struct setting setting)
{
    struct word number = setting.key, name = reading_cut(&setting.value, " \t#");
    if (!word_is(reading_cut(&number, " \t"), "Frame"))
        return reading_pass_over(reading, setting.key);
    if (name.length > 2 && name.text[1] == '_') /* the prefix that some editors write */
        name = (struct word){name.text + 2, name.length - 2, false};
    int frame, action = find_name(name, action_names, ACTION_COUNT);
    if (!reading_index(reading, number, "frame", 0, FRAME_COUNT, &frame))
        return false;
    if (action < 0)
        return scanner_fail(&reading->scanner, reading->error,
                            "DOOM 1.9 has no action \"%.*s\"; the patch may be for MBF or ZDoom",
                            QUOTE(name));
    reading->patched->definitions.frames[frame].action = action;
    return true;
}
