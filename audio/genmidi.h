/* The GENMIDI lump: the FM settings of General MIDI's 128 instruments and 47 drums. */
#pragma once

#include "audio/opl.h"
#include "base/error.h"
#include "base/reader.h"

enum { GENMIDI_PROGRAMS = 128, GENMIDI_DRUMS = 47, GENMIDI_FIRST_DRUM_KEY = 35 };

/* The registers of one voice. */
struct timbre {
    struct timbre_operator {
        uint8_t character, attack_decay, sustain_release, waveform, scaling, level;
    } operators[OPL_ROLES];
    uint8_t routing;
    int16_t transposition; /* semitones */
};

struct instrument {
    bool has_fixed_key, is_doubled; /* a doubled instrument sounds both timbres at once */
    uint8_t fixed_key;
    int8_t detune; /* of the second timbre, in 32nds of a semitone */
    struct timbre timbres[2];
};

struct genmidi {
    struct instrument instruments[GENMIDI_PROGRAMS + GENMIDI_DRUMS];
};

bool genmidi_read(struct genmidi *bank, struct bytes lump, struct error *error);
