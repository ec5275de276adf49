/* How a player's state shows on the screen. */
#include "game/rules/player.h"

enum {
    PAIN_TINT = 1,
    PAIN_TINTS = 8,
    PICKUP_TINT = 9,
    PICKUP_TINTS = 4,
    SUIT_TINT = 13,
    BERSERK_FLASH = 12,
    VISOR_SHADE = 1,
    BLINKING_TICS = 128,
};

/* A power blinks as it runs out. */
static bool shows(const struct player *player, enum power power)
{
    return player->powers[power] > BLINKING_TICS || player->powers[power] & 8;
}

int player_tint(const struct player *player)
{
    int pain = player->pain_flash;
    if (player->powers[POWER_BERSERK])
        pain = int_max(pain, BERSERK_FLASH - (player->powers[POWER_BERSERK] >> 6));
    if (pain)
        return PAIN_TINT + int_min((pain + 7) / 8, PAIN_TINTS - 1);
    if (player->pickup_flash)
        return PICKUP_TINT + int_min((player->pickup_flash + 7) / 8, PICKUP_TINTS - 1);
    return shows(player, POWER_SUIT) ? SUIT_TINT : 0;
}

int player_shade(const struct player *player)
{
    if (player->powers[POWER_INVULNERABILITY])
        return shows(player, POWER_INVULNERABILITY) ? SHADE_INVERSE : -1;
    return shows(player, POWER_VISOR) ? VISOR_SHADE : -1;
}

bool player_is_fuzzy(const struct player *player)
{
    return shows(player, POWER_INVISIBILITY);
}

int player_frag_score(const int frags[PLAYER_LIMIT], int player)
{
    int score = 0;
    for (int i = 0; i < PLAYER_LIMIT; i++)
        score += i == player ? -frags[i] : frags[i];
    return score;
}
