/* Plays a score's events on an FM chip: shares its few voices out among the notes, and writes the
 * registers that give each its instrument, pitch and loudness. It keeps no time. */
#pragma once

#include "audio/genmidi.h"
#include "audio/score.h"

enum { BAND_LOUDEST = 15 };

struct band_channel {
    uint8_t program, volume, pan, bend;
};

struct band_voice {
    const struct instrument *instrument;
    const struct timbre *timbre; /* what its registers hold, sounding or not */
    bool is_held;
    uint8_t channel, key, velocity;
    uint8_t key_register; /* without OPL_KEY_ON */
    uint32_t since;       /* when it was last struck or let go, in such changes */
};

struct band {
    struct opl_port port;
    const struct genmidi *bank;
    int volume;
    uint32_t changes;
    struct band_channel channels[SCORE_CHANNELS];
    struct band_voice voices[OPL_MOST_VOICES];
};

/* Sets the chip up, silent. The bank must last as long as the band plays. */
void band_start(struct band *band, struct opl_port port, const struct genmidi *bank, int volume);

/* SCORE_END lets all notes go and puts the channels back as they began. */
void band_play(struct band *band, const struct score_event *event);

/* 0 to BAND_LOUDEST, in proportion to the amplitude. */
void band_set_volume(struct band *band, int volume);

/* Ends every note at once, however slowly its instrument would fade. */
void band_hush(struct band *band);
