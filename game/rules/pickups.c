#include "game/rules/pickups.h"

#include "game/rules/inventory.h"

enum { FLASH_TICS = 6, REACH_BELOW = FIXED(8), WEAPON_CLIPS = 2, DEATHMATCH_WEAPON_CLIPS = 5 };

struct taking {
    struct game *game;
    struct player *player;
    const struct gift *gift;
    bool dropped;
};

struct gift {
    bool (*give)(const struct taking *taking); /* false leaves the item where it lies */
    enum sound sound;
    enum message message;
    int which, amount;
};

static bool give_armour(const struct taking *taking)
{
    const struct tuning *tuning = &taking->game->definitions.tuning;
    return inventory_add_armour(taking->player, taking->gift->which == 1
                                                    ? tuning->green_armour_class
                                                    : tuning->blue_armour_class);
}

static bool give_armour_bonus(const struct taking *taking)
{
    struct player *player = taking->player;
    player->armour =
        int_min(player->armour + 1, taking->game->definitions.tuning.bonus_armour_limit);
    player->armour_class += !player->armour_class;
    return true;
}

static bool give_health(const struct taking *taking)
{
    return inventory_heal(taking->player, taking->gift->amount);
}

static bool give_health_bonus(const struct taking *taking)
{
    int limit = taking->game->definitions.tuning.bonus_health_limit;
    inventory_set_health(taking->player, int_min(taking->player->health + 1, limit));
    return true;
}

static bool give_soulsphere(const struct taking *taking)
{
    const struct tuning *tuning = &taking->game->definitions.tuning;
    int health = taking->player->health + tuning->soulsphere_health;
    inventory_set_health(taking->player, int_min(health, tuning->soulsphere_limit));
    return true;
}

static bool give_megasphere(const struct taking *taking)
{
    if (!edition_is_sequel(taking->game->edition))
        return false;
    inventory_set_health(taking->player, taking->game->definitions.tuning.megasphere_health);
    inventory_add_armour(taking->player, 2);
    return true;
}

/* In a shared game it stays for the others. */
static bool give_key(const struct taking *taking)
{
    struct player *player = taking->player;
    if (!player->keys[taking->gift->which]) {
        player->keys[taking->gift->which] = true;
        player->pickup_flash = FLASH_TICS;
        event_message(taking->game, player, taking->gift->message);
    }
    return !setup_is_shared(&taking->game->setup);
}

static bool give_power(const struct taking *taking)
{
    struct player *player = taking->player;
    if (taking->gift->which == POWER_BERSERK && player->weapon != WEAPON_FIST)
        player->next_weapon = WEAPON_FIST;
    return inventory_add_power(player, taking->gift->which);
}

static bool give_ammo(const struct taking *taking)
{
    const struct gift *gift = taking->gift;
    int rounds = gift->amount * taking->game->definitions.ammo[gift->which].clip;
    bool half_used = taking->dropped && gift->message == MESSAGE_CLIP;
    return inventory_add_ammo(taking->game, taking->player, gift->which,
                              half_used ? rounds / 2 : rounds);
}

static bool give_backpack(const struct taking *taking)
{
    struct player *player = taking->player;
    for (int ammo = 0; ammo < AMMO_COUNT; ammo++) {
        player->ammo_limit[ammo] *= player->backpack ? 1 : 2;
        inventory_add_ammo(taking->game, player, ammo, taking->game->definitions.ammo[ammo].clip);
    }
    player->backpack = true;
    return true;
}

/* The gift's amount is the clips that come with it when it was dropped. */
static bool give_weapon(const struct taking *taking)
{
    struct game *game = taking->game;
    struct player *player = taking->player;
    enum weapon weapon = taking->gift->which;
    if (taking->dropped && taking->gift->amount)
        return inventory_add_weapon(game, player, weapon, taking->gift->amount);
    if (!setup_is_shared(&game->setup) || game->setup.contest == CONTEST_ALTERNATE)
        return inventory_add_weapon(game, player, weapon, WEAPON_CLIPS);

    /* It stays for the others, and gives nothing to one who has it. */
    if (!player->weapons[weapon]) {
        inventory_add_weapon(game, player, weapon,
                             game->setup.contest ? DEATHMATCH_WEAPON_CLIPS : WEAPON_CLIPS);
        player->pickup_flash += FLASH_TICS;
        event_private_sound(game, player, SOUND_WPNUP);
    }
    return false;
}

/* An item is known by the sprite that it shows, which patches rely on. */
static const struct gift gifts[SPRITE_COUNT] = {
    [SPRITE_ARM1] = {give_armour, SOUND_ITEMUP, MESSAGE_GREEN_ARMOUR, 1, 0},
    [SPRITE_ARM2] = {give_armour, SOUND_ITEMUP, MESSAGE_BLUE_ARMOUR, 2, 0},
    [SPRITE_BON1] = {give_health_bonus, SOUND_ITEMUP, MESSAGE_HEALTH_BONUS, 0, 0},
    [SPRITE_BON2] = {give_armour_bonus, SOUND_ITEMUP, MESSAGE_ARMOUR_BONUS, 0, 0},
    [SPRITE_STIM] = {give_health, SOUND_ITEMUP, MESSAGE_STIMPACK, 0, 10},
    [SPRITE_MEDI] = {give_health, SOUND_ITEMUP, MESSAGE_MEDIKIT, 0, 25},
    [SPRITE_SOUL] = {give_soulsphere, SOUND_GETPOW, MESSAGE_SOULSPHERE, 0, 0},
    [SPRITE_MEGA] = {give_megasphere, SOUND_GETPOW, MESSAGE_MEGASPHERE, 0, 0},

    [SPRITE_BKEY] = {give_key, SOUND_ITEMUP, MESSAGE_BLUE_CARD, CARD_BLUE, 0},
    [SPRITE_YKEY] = {give_key, SOUND_ITEMUP, MESSAGE_YELLOW_CARD, CARD_YELLOW, 0},
    [SPRITE_RKEY] = {give_key, SOUND_ITEMUP, MESSAGE_RED_CARD, CARD_RED, 0},
    [SPRITE_BSKU] = {give_key, SOUND_ITEMUP, MESSAGE_BLUE_SKULL, SKULL_BLUE, 0},
    [SPRITE_YSKU] = {give_key, SOUND_ITEMUP, MESSAGE_YELLOW_SKULL, SKULL_YELLOW, 0},
    [SPRITE_RSKU] = {give_key, SOUND_ITEMUP, MESSAGE_RED_SKULL, SKULL_RED, 0},

    [SPRITE_PINV] = {give_power, SOUND_GETPOW, MESSAGE_INVULNERABILITY, POWER_INVULNERABILITY, 0},
    [SPRITE_PSTR] = {give_power, SOUND_GETPOW, MESSAGE_BERSERK, POWER_BERSERK, 0},
    [SPRITE_PINS] = {give_power, SOUND_GETPOW, MESSAGE_INVISIBILITY, POWER_INVISIBILITY, 0},
    [SPRITE_SUIT] = {give_power, SOUND_GETPOW, MESSAGE_SUIT, POWER_SUIT, 0},
    [SPRITE_PMAP] = {give_power, SOUND_GETPOW, MESSAGE_AREA_MAP, POWER_AREA_MAP, 0},
    [SPRITE_PVIS] = {give_power, SOUND_GETPOW, MESSAGE_VISOR, POWER_VISOR, 0},

    [SPRITE_CLIP] = {give_ammo, SOUND_ITEMUP, MESSAGE_CLIP, AMMO_BULLETS, 1},
    [SPRITE_AMMO] = {give_ammo, SOUND_ITEMUP, MESSAGE_BULLET_BOX, AMMO_BULLETS, 5},
    [SPRITE_ROCK] = {give_ammo, SOUND_ITEMUP, MESSAGE_ROCKET, AMMO_ROCKETS, 1},
    [SPRITE_BROK] = {give_ammo, SOUND_ITEMUP, MESSAGE_ROCKET_BOX, AMMO_ROCKETS, 5},
    [SPRITE_CELL] = {give_ammo, SOUND_ITEMUP, MESSAGE_CELL, AMMO_CELLS, 1},
    [SPRITE_CELP] = {give_ammo, SOUND_ITEMUP, MESSAGE_CELL_PACK, AMMO_CELLS, 5},
    [SPRITE_SHEL] = {give_ammo, SOUND_ITEMUP, MESSAGE_SHELLS, AMMO_SHELLS, 1},
    [SPRITE_SBOX] = {give_ammo, SOUND_ITEMUP, MESSAGE_SHELL_BOX, AMMO_SHELLS, 5},
    [SPRITE_BPAK] = {give_backpack, SOUND_ITEMUP, MESSAGE_BACKPACK, 0, 0},

    [SPRITE_SHOT] = {give_weapon, SOUND_WPNUP, MESSAGE_SHOTGUN, WEAPON_SHOTGUN, 1},
    [SPRITE_SGN2] = {give_weapon, SOUND_WPNUP, MESSAGE_SUPER_SHOTGUN, WEAPON_SUPER_SHOTGUN, 1},
    [SPRITE_MGUN] = {give_weapon, SOUND_WPNUP, MESSAGE_CHAINGUN, WEAPON_CHAINGUN, 1},
    [SPRITE_CSAW] = {give_weapon, SOUND_WPNUP, MESSAGE_CHAINSAW, WEAPON_CHAINSAW, 0},
    [SPRITE_LAUN] = {give_weapon, SOUND_WPNUP, MESSAGE_LAUNCHER, WEAPON_LAUNCHER, 0},
    [SPRITE_PLAS] = {give_weapon, SOUND_WPNUP, MESSAGE_PLASMA, WEAPON_PLASMA, 0},
    [SPRITE_BFUG] = {give_weapon, SOUND_WPNUP, MESSAGE_BFG, WEAPON_BFG, 0},
};

void pickup_touch(struct game *game, struct thing *item, struct thing *body)
{
    const struct gift *gift = &gifts[item->figure.sprite];
    struct player *player = body->player;
    fixed above = item->figure.z - body->figure.z;
    if (above > body->height || above < -REACH_BELOW || body->health <= 0 || !player ||
        !gift->give || !gift->give(&(struct taking){game, player, gift, item->flags & IS_DROPPED}))
        return;
    player->items += (item->flags & IS_COUNTED_ITEM) != 0;
    player->pickup_flash += FLASH_TICS;
    thing_remove(game, item);
    event_private_sound(game, player, gift->sound);
    if (gift->give != give_key)
        event_message(game, player, gift->message);
}
