/* The members step through their own frames, so a patched monster appears as patched. No action is
 * run: one that attacks only makes its noise. */
#include "game/ui/interludes/cast.h"

enum { ACT_STEPS = 12, RESTING_TICS = 15, FEET_Y = 170, NAME_Y = 180, MIDDLE = CLASSIC_WIDTH / 2 };

/* In the order of their names among the phrases. */
static const uint8_t members[] = {
    THING_ZOMBIEMAN, THING_SHOTGUN_GUY, THING_CHAINGUNNER,       THING_IMP,
    THING_DEMON,     THING_LOST_SOUL,   THING_CACODEMON,         THING_HELL_KNIGHT,
    THING_BARON,     THING_ARACHNOTRON, THING_PAIN_ELEMENTAL,    THING_REVENANT,
    THING_MANCUBUS,  THING_ARCH_VILE,   THING_SPIDER_MASTERMIND, THING_CYBERDEMON,
    THING_PLAYER,
};
_Static_assert(COUNT_OF(members) == PHRASE_CAST_HERO - PHRASE_CAST_ZOMBIE + 1, "each has a name");

static const uint8_t noises[ACTION_COUNT] = {
    [ACTION_RIFLE_SHOT] = SOUND_PISTOL,     [ACTION_SHOTGUN_BLAST] = SOUND_SHOTGN,
    [ACTION_CHAINGUN_SHOT] = SOUND_SHOTGN,  [ACTION_IMP_STRIKE] = SOUND_CLAW,
    [ACTION_DEMON_BITE] = SOUND_SGTATK,     [ACTION_CACODEMON_STRIKE] = SOUND_FIRSHT,
    [ACTION_BARON_STRIKE] = SOUND_FIRSHT,   [ACTION_PLASMA_SHOT] = SOUND_PLASMA,
    [ACTION_ROCKET_SHOT] = SOUND_RLAUNC,    [ACTION_REVENANT_SWING] = SOUND_SKESWG,
    [ACTION_REVENANT_PUNCH] = SOUND_SKEPCH, [ACTION_HOMING_SHOT] = SOUND_SKEATK,
    [ACTION_VOLLEY_LEFT] = SOUND_FIRSHT,    [ACTION_VOLLEY_RIGHT] = SOUND_FIRSHT,
    [ACTION_VOLLEY_MIDDLE] = SOUND_FIRSHT,  [ACTION_CHARGE] = SOUND_SKLATK,
    [ACTION_SPIT_SOUL] = SOUND_SKLATK,      [ACTION_BEGIN_SPELL] = SOUND_VILATK,
};

static const struct thing_type *type_of(const struct cast *cast)
{
    return &cast->definitions->things[members[cast->member]];
}

static void show_frame(struct cast *cast, int frame)
{
    int tics = cast->definitions->frames[frame].tics;
    cast->frame = frame;
    cast->tics_left = tics == FOREVER ? RESTING_TICS : tics;
    cast->moved = true;
}

static void begin_act(struct cast *cast, int act, int frame)
{
    cast->act = act;
    cast->steps = 0;
    show_frame(cast, frame);
}

void cast_begin(struct cast *cast, const struct definitions *definitions)
{
    *cast = (struct cast){.definitions = definitions};
    begin_act(cast, CAST_WALKING, type_of(cast)->see_frame);
}

/* One that has two attacks uses them in turn. */
static int choose_attack(struct cast *cast)
{
    const struct thing_type *type = type_of(cast);
    bool melee = type->melee_frame && (cast->melee_next || !type->missile_frame);
    cast->melee_next = !melee;
    return melee ? type->melee_frame : type->missile_frame;
}

static void take_step(struct cast *cast, int next, struct cues *cues)
{
    const struct thing_type *type = type_of(cast);
    bool enough = ++cast->steps == ACT_STEPS;
    if (cast->act == CAST_WALKING && enough)
        begin_act(cast, CAST_ATTACKING, choose_attack(cast));
    else if (cast->act == CAST_ATTACKING &&
             (enough || next == type->see_frame || next == type->spawn_frame))
        begin_act(cast, CAST_WALKING, type->see_frame);
    else
        show_frame(cast, next);
    cues_sound(cues, noises[cast->definitions->frames[cast->frame].action]);
}

void cast_tic(struct cast *cast, struct cues *cues)
{
    const struct frame *frame = &cast->definitions->frames[cast->frame];
    bool killed = cast->shot && cast->act != CAST_DYING;
    cast->shot = false;
    if (killed) {
        begin_act(cast, CAST_DYING, type_of(cast)->death_frame);
        cues_sound(cues, type_of(cast)->death_sound);
    } else if (--cast->tics_left > 0) {
        return;
    } else if (frame->tics == FOREVER || frame->next == FRAME_NONE) {
        cast->member = (cast->member + 1) % COUNT_OF(members);
        begin_act(cast, CAST_WALKING, type_of(cast)->see_frame);
        cues_sound(cues, type_of(cast)->see_sound);
    } else {
        take_step(cast, frame->next, cues);
    }
}

struct area cast_draw(struct cast *cast, const struct easel *easel, const struct wording *wording,
                      bool afresh)
{
    if (!afresh && !cast->moved)
        return (struct area){0};
    cast->moved = false;

    easel_page(easel, easel_find(easel, "%s", wording_text(wording, PHRASE_CAST_BACKDROP)));
    const char *name = wording_text(wording, PHRASE_CAST_ZOMBIE + cast->member);
    easel_write(easel, name, CLASSIC_WIDTH, MIDDLE - easel_text_width(easel, name) / 2, NAME_Y);

    const struct frame *frame = &cast->definitions->frames[cast->frame];
    const struct sprite_frame *sprite = art_sprite_frame(easel->art, frame->sprite, frame->letter);
    if (sprite) {
        struct easel turned = *easel;
        turned.pen.mirrored = sprite->mirrored & 1;
        easel_draw(&turned, sprite->pictures[0], MIDDLE, FEET_Y);
    }
    return easel->pen.clip;
}
