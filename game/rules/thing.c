#include "game/rules/thing.h"

#include "game/rules/blocks.h"
#include "game/rules/locator.h"
#include "game/rules/random.h"
#include "game/rules/spawning.h"

/* A thing keeps its next_in_block as it leaves, so that a search standing on it can go on. */
static void leave_block(struct thing *thing)
{
    if (!thing->block_link)
        return;
    *thing->block_link = thing->next_in_block;
    if (thing->next_in_block)
        thing->next_in_block->block_link = thing->block_link;
    thing->block_link = NULL;
}

static void enter_block(struct stage *stage, struct thing *thing)
{
    const struct blockmap *map = &stage->level->blockmap;
    int x = (thing->figure.x - map->origin.x) >> BLOCK_BITS;
    int y = (thing->figure.y - map->origin.y) >> BLOCK_BITS;
    thing->next_in_block = NULL;
    if (thing->flags & IS_UNTOUCHABLE || !blocks_hold(map, x, y))
        return;
    thing->block_link = &stage->blocks[y * map->width + x];
    thing->next_in_block = *thing->block_link;
    if (thing->next_in_block)
        thing->next_in_block->block_link = &thing->next_in_block;
    *thing->block_link = thing;
}

static struct thing *owner_of(struct figure *figure)
{
    return (struct thing *)((char *)figure - offsetof(struct thing, figure));
}

static void leave_sector(struct thing *thing)
{
    if (!thing->sector_link)
        return;
    *thing->sector_link = thing->figure.next_in_sector;
    if (thing->figure.next_in_sector)
        owner_of(thing->figure.next_in_sector)->sector_link = thing->sector_link;
    thing->sector_link = NULL;
}

void thing_enter_sector(struct thing *thing)
{
    if (thing->flags & IS_UNSEEN)
        return;
    thing->sector_link = &thing->sector->figures;
    thing->figure.next_in_sector = *thing->sector_link;
    if (thing->figure.next_in_sector)
        owner_of(thing->figure.next_in_sector)->sector_link = &thing->figure.next_in_sector;
    *thing->sector_link = &thing->figure;
}

void thing_relocate(struct game *game, struct thing *thing, struct point to, struct sector *sector)
{
    thing_stir(thing);
    bool same_sector = sector == thing->sector;
    thing->figure.x = to.x;
    thing->figure.y = to.y;
    thing->sector = sector;
    if (thing->actor.kind == ACTOR_GONE)
        return;
    /* Demo quirk: the last to have moved is the first to be met, even within one block. */
    leave_block(thing);
    enter_block(&game->stage, thing);
    if (!same_sector) {
        leave_sector(thing);
        thing_enter_sector(thing);
    }
}

const struct frame *thing_show_frame(const struct game *game, struct thing *thing, int number)
{
    const struct frame *frame = &game->definitions.frames[number];
    thing_stir(thing);
    thing->frame = number;
    thing->tics = frame->tics;
    thing->figure.sprite = frame->sprite;
    thing->figure.frame = frame->letter;
    thing->figure.bright = frame->bright;
    return frame;
}

static struct thing *enlist(struct game *game)
{
    game->stage.action_births += game->stage.action_depth > 0;
    struct thing *thing = stage_is_overrun(&game->stage) ? NULL : pool_take(&game->stage.pool);
    if (!thing) {
        game->out_of_memory = true;
        return &game->stage.pool.stand_in;
    }
    thing->actor.kind = ACTOR_THING;
    roster_add(game, &thing->actor);
    return thing;
}

struct thing *thing_spawn(struct game *game, enum thing_kind kind, struct point at, fixed z)
{
    const struct thing_type *type = &game->definitions.things[kind];
    struct thing *thing = enlist(game);
    thing->type = kind;
    thing->radius = type->radius;
    thing->height = type->height;
    thing->flags = type->flags;
    thing->health = type->health;
    thing->reaction = game->setup.skill == SKILL_NIGHTMARE ? 0 : type->reaction_tics;
    thing->next_player = random_byte(game) % PLAYER_LIMIT;
    thing->figure.fuzzy = type->flags & IS_FUZZY;
    thing->figure.colour = type->flags >> IS_COLOURED_SHIFT & 3;
    thing_show_frame(game, thing, type->spawn_frame);

    /* Demo quirk: until it moves, it knows only the sector under its centre. */
    thing_relocate(game, thing, at, locator_sector(&game->stage, at));
    thing->floor = thing->sector->floor;
    thing->ceiling = thing->sector->ceiling;
    thing->figure.z = z == ON_FLOOR     ? thing->floor
                      : z == ON_CEILING ? thing->ceiling - type->height
                                        : z;
    return thing;
}

void thing_remove(struct game *game, struct thing *thing)
{
    if (thing->actor.kind == ACTOR_GONE)
        return;
    thing_stir(thing);
    spawning_note_removal(game, thing);
    leave_block(thing);
    leave_sector(thing);
    if (thing->heard)
        event_report(game,
                     (struct event){EVENT_FIGURE_GONE, EVERY_PLAYER, .figure = &thing->figure});
    thing->actor.kind = ACTOR_GONE;
    game->stage.pool.removed++;
}

bool thing_enter_frame(struct game *game, struct thing *thing, int number)
{
    stage_begin_chain(&game->stage);
    for (bool allowed = true; allowed && number != FRAME_NONE;) {
        const struct frame *frame = thing_show_frame(game, thing, number);
        allowed = stage_extend_chain(&game->stage);
        if (allowed && frame->action != ACTION_NONE) {
            game->stage.action_depth++;
            action_run(game, thing, frame->action);
            game->stage.action_depth--;
        }
        if (thing->tics != 0)
            return true;
        number = frame->next;
    }
    thing->frame = FRAME_NONE;
    thing_remove(game, thing);
    return false;
}

void thing_stagger(struct game *game, struct thing *thing, int mask)
{
    thing->tics = int_max(thing->tics - (random_byte(game) & mask), 1);
}

void thing_push(struct thing *thing, angle direction, fixed speed)
{
    thing_stir(thing);
    thing->speed_x += fixed_multiply(speed, angle_cosine(direction));
    thing->speed_y += fixed_multiply(speed, angle_sine(direction));
}

void thing_head(struct thing *thing, angle direction, fixed speed)
{
    thing->speed_x = thing->speed_y = 0;
    thing_push(thing, direction, speed);
}
