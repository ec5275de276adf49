/* Sound effects as a WAD holds them. A clip points into its lump, which must outlast it. */
#pragma once

#include "base/error.h"
#include "base/reader.h"

enum { CLIP_TONES_PER_SECOND = 140 };

struct clip {
    const uint8_t *samples; /* unsigned, with silence at 128; or the numbers of tones */
    uint32_t count;
    uint32_t rate; /* samples a second */
};

/* A DS lump. One more sample than `count` may be read. */
bool clip_from_samples(struct clip *clip, struct bytes lump, struct error *error);

/* A DP lump, for the PC speaker. */
bool clip_from_tones(struct clip *clip, struct bytes lump, struct error *error);

/* The pitch of one of a DP lump's tones; 0 for silence. */
int clip_tone_hertz(uint8_t tone);
