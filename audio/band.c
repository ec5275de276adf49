#include "audio/band.h"

#include "audio/octave.h"

enum { DEFAULT_VOLUME = 100, DRUM_KEY = 60, FASTEST_RELEASE = 0x0f };
enum { LEFT_UP_TO = 32, RIGHT_FROM = 96 }; /* the chip knows only left, right and both */
enum { OCTAVE = 12, KEYS = 8 * OCTAVE, FINE_STEPS = 32 };

/* Key 0 is 16.35 Hz, the C an octave above MIDI's: GENMIDI's instruments allow for that. */
enum { KEY_0_NUMBER_IN_16THS = 5518, LARGEST_NUMBER = 1023, HIGHEST_OCTAVE = 7 };

/* What each setting of the volume takes off, in the chip's 0.75 dB. */
static const uint8_t volume_attenuations[BAND_LOUDEST + 1] = {
    OPL_QUIETEST, 31, 23, 19, 15, 13, 11, 9, 7, 6, 5, 4, 3, 2, 1, 0};

/* ---- Registers ---- */

static void write_operator(const struct band *band, const struct band_voice *voice,
                           enum opl_role role, enum opl_register base, int value)
{
    int offset = opl_operator_offset((int)(voice - band->voices), role);
    band->port.write(band->port.context, (int)base + offset, (uint8_t)value);
}

static void write_voice(const struct band *band, const struct band_voice *voice,
                        enum opl_register base, int value)
{
    int offset = opl_voice_offset((int)(voice - band->voices));
    band->port.write(band->port.context, (int)base + offset, (uint8_t)value);
}

/* The curve that DOOM lays over velocities and volumes, from 0 to 128. */
static int loudness(int value)
{
    static const uint8_t every_16th[] = {0, 25, 50, 73, 89, 101, 111, 120, 128};
    const uint8_t *below = &every_16th[value / 16];
    return below[0] + (below[1] - below[0]) * (value % 16) / 16;
}

/* A carrier's level comes from the note alone. A modulator's is part of the timbre, unless it is
 * heard directly. */
static void write_levels(const struct band *band, const struct band_voice *voice)
{
    int strength =
        loudness(voice->velocity) * (loudness(band->channels[voice->channel].volume) + 1) >> 8;
    int by_note = OPL_QUIETEST - strength;
    for (enum opl_role role = 0; role < OPL_ROLES; role++) {
        const struct timbre_operator *unit = &voice->timbre->operators[role];
        int level = role == OPL_CARRIER ? 0 : unit->level;
        if (role == OPL_CARRIER || voice->timbre->routing & OPL_ADDITIVE)
            level = int_max(level, by_note) + volume_attenuations[band->volume];
        write_operator(band, voice, role, OPL_LEVEL, unit->scaling | int_min(level, OPL_QUIETEST));
    }
}

static void write_routing(const struct band *band, const struct band_voice *voice)
{
    int pan = band->channels[voice->channel].pan;
    int sides = (pan < RIGHT_FROM ? OPL_LEFT : 0) | (pan > LEFT_UP_TO ? OPL_RIGHT : 0);
    write_voice(band, voice, OPL_ROUTING, voice->timbre->routing | sides);
}

static bool is_second(const struct band_voice *voice)
{
    return voice->timbre != voice->instrument->timbres;
}

/* In 32nds of a semitone above key 0. Keys out of the chip's range move by octaves into it. */
static int pitch_of(const struct band *band, const struct band_voice *voice)
{
    const struct instrument *instrument = voice->instrument;
    int key =
        (voice->channel == SCORE_DRUMS ? DRUM_KEY : voice->key) + voice->timbre->transposition;
    if (instrument->has_fixed_key)
        key = instrument->fixed_key;
    if (key < 0)
        key = (key % OCTAVE + OCTAVE) % OCTAVE;
    if (key >= KEYS)
        key = KEYS - OCTAVE + key % OCTAVE;
    return key * FINE_STEPS + band->channels[voice->channel].bend - SCORE_CENTRE +
           (is_second(voice) ? instrument->detune : 0);
}

/* Also presses the key. The lowest octave that can hold the pitch holds it most exactly. */
static void write_pitch(const struct band *band, struct band_voice *voice)
{
    fixed ratio = octave_ratio(FIXED(pitch_of(band, voice)) / (OCTAVE * FINE_STEPS));
    int number = fixed_multiply(KEY_0_NUMBER_IN_16THS, ratio), octave = 0;
    for (; (number + 8) / 16 > LARGEST_NUMBER && octave < HIGHEST_OCTAVE; octave++)
        number /= 2;
    number = int_min((number + 8) / 16, LARGEST_NUMBER);
    voice->key_register = (uint8_t)(octave << 2 | number >> 8);
    write_voice(band, voice, OPL_FREQUENCY, number & 0xff);
    write_voice(band, voice, OPL_KEY, voice->key_register | OPL_KEY_ON);
}

static void write_timbre(const struct band *band, const struct band_voice *voice)
{
    /* Quiet first, or the last note's tail would be heard changing. */
    write_operator(band, voice, OPL_CARRIER, OPL_LEVEL, OPL_QUIETEST);
    for (enum opl_role role = 0; role < OPL_ROLES; role++) {
        const struct timbre_operator *unit = &voice->timbre->operators[role];
        write_operator(band, voice, role, OPL_CHARACTER, unit->character);
        write_operator(band, voice, role, OPL_ATTACK_DECAY, unit->attack_decay);
        write_operator(band, voice, role, OPL_SUSTAIN_RELEASE, unit->sustain_release);
        write_operator(band, voice, role, OPL_WAVEFORM, unit->waveform);
    }
}

/* ---- Voices ---- */

static void let_go(struct band *band, struct band_voice *voice)
{
    voice->is_held = false;
    voice->since = ++band->changes;
    write_voice(band, voice, OPL_KEY, voice->key_register);
}

/* The one that has had longest to fade, or NULL. */
static struct band_voice *free_voice(struct band *band)
{
    struct band_voice *oldest = NULL;
    for (struct band_voice *voice = band->voices; voice < band->voices + band->port.voices; voice++)
        if (!voice->is_held && (!oldest || voice->since < oldest->since))
            oldest = voice;
    return oldest;
}

/* Second timbres go first, and then the higher channels, which by custom matter less. */
static int dispensability(const struct band_voice *voice)
{
    return is_second(voice) ? SCORE_CHANNELS : voice->channel;
}

static struct band_voice *steal_voice(struct band *band)
{
    struct band_voice *victim = band->voices;
    for (struct band_voice *voice = victim + 1; voice < band->voices + band->port.voices; voice++) {
        int lead = dispensability(voice) - dispensability(victim);
        if (lead > 0 || (lead == 0 && voice->since > victim->since))
            victim = voice;
    }
    let_go(band, victim);
    return victim;
}

static void strike(struct band *band, struct band_voice *voice, const struct score_event *note,
                   const struct instrument *instrument, const struct timbre *timbre)
{
    bool is_set_up = voice->timbre == timbre;
    *voice = (struct band_voice){instrument, timbre,      .is_held = true,         note->channel,
                                 note->key,  note->value, .since = ++band->changes};
    if (!is_set_up)
        write_timbre(band, voice);
    write_routing(band, voice);
    write_levels(band, voice);
    write_pitch(band, voice);
}

static void begin_note(struct band *band, const struct score_event *note)
{
    int index = band->channels[note->channel].program;
    if (note->channel == SCORE_DRUMS) {
        int drum = note->key - GENMIDI_FIRST_DRUM_KEY;
        if (drum < 0 || drum >= GENMIDI_DRUMS)
            return;
        index = GENMIDI_PROGRAMS + drum;
    }
    const struct instrument *instrument = &band->bank->instruments[index];
    struct band_voice *voice = free_voice(band);
    strike(band, voice ? voice : steal_voice(band), note, instrument, &instrument->timbres[0]);
    voice = instrument->is_doubled ? free_voice(band) : NULL;
    if (voice)
        strike(band, voice, note, instrument, &instrument->timbres[1]);
}

/* ---- Events ---- */

static void reset_channels(struct band *band)
{
    for (int i = 0; i < SCORE_CHANNELS; i++)
        band->channels[i] = (struct band_channel){0, DEFAULT_VOLUME, SCORE_CENTRE, SCORE_CENTRE};
}

static void apply_to_voice(struct band *band, struct band_voice *voice,
                           const struct score_event *event)
{
    if (event->action == SCORE_END || event->action == SCORE_ALL_OFF ||
        (event->action == SCORE_NOTE_OFF && event->key == voice->key))
        let_go(band, voice);
    else if (event->action == SCORE_VOLUME)
        write_levels(band, voice);
    else if (event->action == SCORE_PAN)
        write_routing(band, voice);
    else if (event->action == SCORE_BEND)
        write_pitch(band, voice);
}

void band_play(struct band *band, const struct score_event *event)
{
    struct band_channel *channel = &band->channels[event->channel];
    if (event->action == SCORE_NOTE_ON && band->volume > 0)
        begin_note(band, event);
    else if (event->action == SCORE_PROGRAM)
        channel->program = event->value;
    else if (event->action == SCORE_VOLUME)
        channel->volume = event->value;
    else if (event->action == SCORE_PAN)
        channel->pan = event->value;
    else if (event->action == SCORE_BEND)
        channel->bend = event->value;
    else if (event->action == SCORE_END)
        reset_channels(band);

    for (struct band_voice *voice = band->voices; voice < band->voices + band->port.voices; voice++)
        if (voice->is_held && (voice->channel == event->channel || event->action == SCORE_END))
            apply_to_voice(band, voice, event);
}

void band_hush(struct band *band)
{
    for (struct band_voice *voice = band->voices; voice < band->voices + band->port.voices;
         voice++) {
        for (enum opl_role role = 0; role < OPL_ROLES; role++)
            write_operator(band, voice, role, OPL_SUSTAIN_RELEASE, FASTEST_RELEASE);
        voice->timbre = NULL;
        let_go(band, voice);
    }
}

void band_set_volume(struct band *band, int volume)
{
    band->volume = volume;
    if (volume == 0) /* the chip's quietest level can still be heard */
        band_hush(band);
    for (struct band_voice *voice = band->voices; voice < band->voices + band->port.voices; voice++)
        if (voice->is_held)
            write_levels(band, voice);
}

void band_start(struct band *band, struct opl_port port, const struct genmidi *bank, int volume)
{
    *band = (struct band){.port = port, .bank = bank, .volume = volume};
    reset_channels(band);
    if (port.voices > OPL_BANK_VOICES)
        port.write(port.context, OPL_MODE, OPL_MODE_OPL3);
    port.write(port.context, OPL_TEST, OPL_ALLOW_WAVEFORMS);
    port.write(port.context, OPL_KEYBOARD_SPLIT, OPL_SPLIT_BY_SECOND_BIT);
    port.write(port.context, OPL_DEPTHS, 0);
    band_hush(band);
}
