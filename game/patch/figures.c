/* The sections of a patch that set numbers: each key is a row that names a field. */
#include <string.h>

#include "game/patch/reading.h"

enum { BRIGHT_BIT = 1 << 15, INFIGHTING_ON = 221 };

enum meaning { A_NUMBER, A_FRAME, A_SOUND, A_SPRITE, AN_AMMO, SOME_FLAGS };

struct field {
    const char *key;
    uint8_t offset, size, meaning;
};

#define FIELD(type, key, member, meaning)                                                          \
    {                                                                                              \
        key, offsetof(struct type, member), sizeof((struct type *)0)->member, meaning              \
    }
#define THING(...)  FIELD(thing_type, __VA_ARGS__)
#define FRAME(...)  FIELD(frame, __VA_ARGS__)
#define WEAPON(...) FIELD(weapon_type, __VA_ARGS__)
#define TUNING(...) FIELD(tuning, __VA_ARGS__, A_NUMBER)

static const struct field thing_fields[] = {
    THING("ID #", editor_number, A_NUMBER),
    THING("Hit points", health, A_NUMBER),
    THING("Reaction time", reaction_tics, A_NUMBER),
    THING("Pain chance", pain_chance, A_NUMBER),
    THING("Speed", speed, A_NUMBER),
    THING("Width", radius, A_NUMBER),
    THING("Height", height, A_NUMBER),
    THING("Mass", mass, A_NUMBER),
    THING("Missile damage", damage, A_NUMBER),
    THING("Bits", flags, SOME_FLAGS),
    THING("Initial frame", spawn_frame, A_FRAME),
    THING("First moving frame", see_frame, A_FRAME),
    THING("Injury frame", pain_frame, A_FRAME),
    THING("Close attack frame", melee_frame, A_FRAME),
    THING("Far attack frame", missile_frame, A_FRAME),
    THING("Death frame", death_frame, A_FRAME),
    THING("Exploding frame", gib_frame, A_FRAME),
    THING("Respawn frame", raise_frame, A_FRAME),
    THING("Alert sound", see_sound, A_SOUND),
    THING("Attack sound", attack_sound, A_SOUND),
    THING("Pain sound", pain_sound, A_SOUND),
    THING("Death sound", death_sound, A_SOUND),
    THING("Action sound", idle_sound, A_SOUND),
    {0},
};

static const struct field frame_fields[] = {
    FRAME("Sprite number", sprite, A_SPRITE), FRAME("Duration", tics, A_NUMBER),
    FRAME("Next frame", next, A_FRAME),       FRAME("Unknown 1", overlay_x, A_NUMBER),
    FRAME("Unknown 2", overlay_y, A_NUMBER),  {0},
};

/* DeHackEd has the names of the first two frames the wrong way round. */
static const struct field weapon_fields[] = {
    WEAPON("Deselect frame", raise_frame, A_FRAME),
    WEAPON("Select frame", lower_frame, A_FRAME),
    WEAPON("Bobbing frame", ready_frame, A_FRAME),
    WEAPON("Shooting frame", fire_frame, A_FRAME),
    WEAPON("Firing frame", flash_frame, A_FRAME),
    WEAPON("Ammo type", ammo, AN_AMMO),
    {0},
};

static const struct field ammo_fields[] = {
    FIELD(ammo_type, "Max ammo", limit, A_NUMBER),
    FIELD(ammo_type, "Per ammo", clip, A_NUMBER),
    {0},
};

static const struct field sound_fields[] = {FIELD(sound_type, "Value", priority, A_NUMBER), {0}};

static const struct field tuning_fields[] = {
    TUNING("Initial Health", start_health),
    TUNING("Initial Bullets", start_bullets),
    TUNING("Max Health", bonus_health_limit),
    TUNING("Max Armor", bonus_armour_limit),
    TUNING("Green Armor Class", green_armour_class),
    TUNING("Blue Armor Class", blue_armour_class),
    TUNING("Max Soulsphere", soulsphere_limit),
    TUNING("Soulsphere Health", soulsphere_health),
    TUNING("Megasphere Health", megasphere_health),
    TUNING("God Mode Health", god_health),
    TUNING("IDFA Armor", arsenal_armour),
    TUNING("IDFA Armor Class", arsenal_armour_class),
    TUNING("IDKFA Armor", keys_arsenal_armour),
    TUNING("IDKFA Armor Class", keys_arsenal_armour_class),
    {0},
};

static bool read_value(struct reading *reading, struct word text, enum meaning meaning, int *value)
{
    static const struct {
        const char *name;
        int count;
    } indices[] = {
        [A_FRAME] = {"frame", FRAME_COUNT},
        [A_SOUND] = {"sound", SOUND_COUNT},
        [A_SPRITE] = {"sprite", SPRITE_COUNT},
        [AN_AMMO] = {"ammo type", AMMO_NONE + 1},
    };
    if (meaning == A_NUMBER)
        return reading_number(reading, text, value);
    if (meaning == SOME_FLAGS)
        return mnemonics_read_flags(reading, text, value);
    return reading_index(reading, text, indices[meaning].name, 0, indices[meaning].count, value);
}

/* A value too large for its field becomes the nearest that fits. */
static bool set_field(struct reading *reading, struct setting setting, const struct field *field,
                      void *record)
{
    while (field->key && !word_is(setting.key, field->key))
        field++;
    if (!field->key)
        return reading_pass_over(reading, setting.key);
    int value;
    if (!read_value(reading, setting.value, field->meaning, &value))
        return false;
    void *place = (char *)record + field->offset;
    if (field->size == sizeof(uint8_t))
        *(uint8_t *)place = int_clamp(value, 0, UINT8_MAX);
    else if (field->size == sizeof(int16_t))
        *(int16_t *)place = (int16_t)int_clamp(value, INT16_MIN, INT16_MAX);
    else
        *(int32_t *)place = value;
    return true;
}

static struct definitions *definitions_of(const struct reading *reading)
{
    return &reading->patched->definitions;
}

bool figures_set_thing(struct reading *reading, struct setting setting)
{
    return set_field(reading, setting, thing_fields,
                     &definitions_of(reading)->things[reading->item]);
}

bool figures_set_frame(struct reading *reading, struct setting setting)
{
    struct frame *frame = &definitions_of(reading)->frames[reading->item];
    if (!word_is(setting.key, "Sprite subnumber"))
        return set_field(reading, setting, frame_fields, frame);
    int value;
    if (!reading_number(reading, setting.value, &value))
        return false;
    frame->bright = value & BRIGHT_BIT;
    frame->letter = int_min(value & (BRIGHT_BIT - 1), UINT8_MAX);
    return true;
}

/* An action is named by a frame that has it in the unpatched game. */
bool figures_set_pointer(struct reading *reading, struct setting setting)
{
    if (!word_is(setting.key, "Codep Frame"))
        return reading_pass_over(reading, setting.key);
    int model;
    if (!read_value(reading, setting.value, A_FRAME, &model))
        return false;
    definitions_of(reading)->frames[reading->item].action =
        definitions_original.frames[model].action;
    return true;
}

/* Its other keys are addresses in DOOM.EXE, and the mixer's scratch. */
bool figures_set_sound(struct reading *reading, struct setting setting)
{
    return !word_is(setting.key, sound_fields->key) ||
           set_field(reading, setting, sound_fields,
                     &definitions_of(reading)->sounds[reading->item]);
}

bool figures_set_ammo(struct reading *reading, struct setting setting)
{
    return set_field(reading, setting, ammo_fields, &definitions_of(reading)->ammo[reading->item]);
}

bool figures_set_weapon(struct reading *reading, struct setting setting)
{
    return set_field(reading, setting, weapon_fields,
                     &definitions_of(reading)->weapons[reading->item]);
}

bool figures_set_tuning(struct reading *reading, struct setting setting)
{
    struct definitions *definitions = definitions_of(reading);
    if (word_is(setting.key, "BFG Cells/Shot"))
        return reading_number(reading, setting.value,
                              &definitions->weapons[WEAPON_BFG].ammo_per_shot);
    if (!word_is(setting.key, "Monsters Infight"))
        return set_field(reading, setting, tuning_fields, &definitions->tuning);
    int value;
    if (!reading_number(reading, setting.value, &value))
        return false;
    definitions->tuning.missiles_hurt_own_species = value == INFIGHTING_ON;
    return true;
}

/* "par EPISODE MAP SECONDS" or "par MAP SECONDS". */
bool figures_set_par(struct reading *reading, struct setting setting)
{
    struct word rest = reading_cut(&setting.key, "#"), line = rest;
    if (!word_is(reading_cut(&rest, " \t"), "par"))
        return reading_pass_over(reading, line);
    int numbers[3], count = 0;
    for (struct word word; count < COUNT_OF(numbers) && (word = reading_cut(&rest, " \t")).length;)
        if (!reading_number(reading, word, &numbers[count++]))
            return false;

    struct definitions *definitions = definitions_of(reading);
    if (count == 2 && numbers[0] >= 1 && numbers[0] <= SEQUEL_MAPS)
        definitions->sequel_pars[numbers[0] - 1] = numbers[1];
    else if (count == 3 && numbers[0] >= 1 && numbers[0] <= PAR_EPISODES && numbers[1] >= 1 &&
             numbers[1] <= EPISODE_MAPS)
        definitions->episode_pars[numbers[0] - 1][numbers[1] - 1] = numbers[2];
    else if (count < 2) /* times for levels that have none, as in episode 4, are common */
        return reading_pass_over(reading, line);
    return true;
}
