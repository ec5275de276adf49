#include "game/rules/damage.h"

#include "game/rules/blocks.h"
#include "game/rules/geometry.h"
#include "game/rules/random.h"
#include "game/rules/sector_specials.h"
#include "game/rules/sight.h"
#include "game/rules/weapons.h"

enum {
    PIERCES_INVULNERABILITY = 1000,
    PAIN_FLASH_LIMIT = 100,
    GRUDGE_STEPS = 100,
    TOPPLING_DAMAGE = 40,
    TOPPLING_HEIGHT = FIXED(64),
};

fixed damage_speed_of_blow(const struct game *game, const struct thing *victim, fixed momentum)
{
    /* A patch may give any mass, and a negative one draws the victim in. */
    int mass = game->definitions.things[victim->type].mass;
    return mass == 0 || mass == -1 ? mass * momentum : momentum / mass;
}

static void knock_back(struct game *game, struct thing *victim, const struct thing *cause,
                       int amount)
{
    angle direction = thing_bearing(cause, victim);
    fixed speed = damage_speed_of_blow(game, victim, amount * (FIXED_ONE / 8) * 100);

    /* One who is killed from below may topple off the ledge, toward the killer. */
    if (amount < TOPPLING_DAMAGE && amount > victim->health &&
        victim->figure.z - cause->figure.z > TOPPLING_HEIGHT && random_byte(game) & 1) {
        direction += ANGLE_180;
        speed *= 4;
    }
    thing_push(victim, direction, speed);
}

static int absorb(struct player *player, int amount)
{
    if (!player->armour_class)
        return amount;
    int absorbed = amount / (player->armour_class == 1 ? 3 : 2);
    if (absorbed >= player->armour) {
        absorbed = player->armour;
        player->armour_class = 0;
    }
    player->armour -= absorbed;
    return amount - absorbed;
}

/* Lessens the amount to what gets through. False if the player is proof against it. */
static bool hurt_player(const struct thing *body, struct thing *culprit, int *amount)
{
    struct player *player = body->player;
    if (body->sector->special == SECTOR_FINAL_ORDEAL)
        *amount = int_min(*amount, body->health - 1);
    if (*amount < PIERCES_INVULNERABILITY && (player->god || player->powers[POWER_INVULNERABILITY]))
        return false;
    *amount = absorb(player, *amount);
    player->health = int_max(player->health - *amount, 0);
    player->attacker = culprit;
    player->pain_flash = int_min(player->pain_flash + *amount, PAIN_FLASH_LIMIT);
    return true;
}

static void keep_score(struct game *game, const struct thing *victim, const struct thing *culprit)
{
    struct player *killer = culprit ? culprit->player : victim->player;
    if (killer && victim->player)
        killer->frags[victim->player - game->players]++;
    if (!killer && !setup_is_shared(&game->setup))
        killer = &game->players[0];
    if (killer && victim->flags & IS_COUNTED_KILL)
        killer->kills++;
}

static void slay(struct game *game, struct thing *victim, const struct thing *culprit)
{
    const struct thing_type *type = &game->definitions.things[victim->type];
    victim->flags &= ~(IS_SHOOTABLE | IS_FLIER | IS_CHARGING);
    if (victim->type != THING_LOST_SOUL)
        victim->flags &= ~IS_WEIGHTLESS;
    victim->flags |= IS_CORPSE | IS_LEAPER;
    victim->height >>= 2;
    keep_score(game, victim, culprit);
    if (victim->player) {
        victim->flags &= ~IS_SOLID;
        victim->player->life = LIFE_DEAD;
        weapons_put_away(game, victim->player);
    }
    bool gibbed = victim->health < -type->health && type->gib_frame;
    thing_enter_frame(game, victim, gibbed ? type->gib_frame : type->death_frame);
    thing_stagger(game, victim, USUAL_STAGGER);
    if (type->drops)
        thing_spawn(game, type->drops, thing_point(victim), ON_FLOOR)->flags |= IS_DROPPED;
}

static void react(struct game *game, struct thing *victim, struct thing *culprit)
{
    const struct thing_type *types = game->definitions.things, *type = &types[victim->type];
    if (random_byte(game) < type->pain_chance && !(victim->flags & IS_CHARGING)) {
        victim->flags |= IS_PROVOKED;
        thing_enter_frame(game, victim, type->pain_frame);
    }
    victim->reaction = 0;
    if (!culprit || culprit == victim || types[culprit->type].traits & TRAIT_ALOOF ||
        (victim->grudge && !(type->traits & TRAIT_ALOOF)))
        return;
    victim->target = culprit;
    victim->grudge = GRUDGE_STEPS;
    if (victim->frame == type->spawn_frame && type->see_frame)
        thing_enter_frame(game, victim, type->see_frame);
}

void damage_deal(struct game *game, struct thing *victim, struct thing *cause,
                 struct thing *culprit, int amount)
{
    if (!(victim->flags & IS_SHOOTABLE) || victim->health <= 0)
        return;
    if (victim->flags & IS_CHARGING)
        thing_halt(victim);
    if (victim->player && game->setup.skill == SKILL_GENTLE)
        amount >>= 1;
    bool sawn = culprit && culprit->player && culprit->player->weapon == WEAPON_CHAINSAW;
    if (cause && !sawn && !(victim->flags & IS_GHOST))
        knock_back(game, victim, cause, amount);
    if (victim->player && !hurt_player(victim, culprit, &amount))
        return;
    victim->health -= amount;
    if (victim->health <= 0)
        slay(game, victim, culprit);
    else
        react(game, victim, culprit);
}

static bool feel_blast(struct game *game, struct thing *thing, void *context)
{
    const struct blast *blast = context;
    if (!(thing->flags & IS_SHOOTABLE) ||
        game->definitions.things[thing->type].traits & TRAIT_BLAST_PROOF)
        return true;
    fixed apart = int_max(int_abs(thing->figure.x - blast->centre->figure.x),
                          int_abs(thing->figure.y - blast->centre->figure.y));
    int amount = blast->strength - int_max(fixed_whole(apart - thing->radius), 0);
    if (amount > 0 && sight_is_clear(&game->stage, thing, blast->centre))
        damage_deal(game, thing, blast->centre, blast->culprit, amount);
    return true;
}

void damage_blast(struct game *game, struct thing *centre, struct thing *culprit, int strength)
{
    /* Demo quirk: if a patch makes a victim explode at once, the rest feel that blast instead. */
    game->stage.blast = (struct blast){centre, culprit, strength};

    /* Demo quirk: unlike other searches it goes row by row, and allows nothing for a thing's width.
     */
    struct box box = geometry_square(thing_point(centre), FIXED(strength));
    struct block_range all = blocks_under(&game->stage.level->blockmap, &box, 0);
    for (int row = all.bottom; row <= all.top; row++)
        blocks_visit_things(game, &game->stage, (struct block_range){all.left, all.right, row, row},
                            feel_blast, &game->stage.blast);
}
