#include "audio/clip.h"

#include "audio/octave.h"

enum { FORMAT_TONES = 0, FORMAT_SAMPLES = 3 };
enum { PADDING = 16 }; /* samples at each end, which DOOM does not play */
enum { LOWEST_TONE_HERTZ = 175, TONES_PER_OCTAVE = 24, HIGHEST_TONE = 127 };

static bool read_format(struct reader *reader, int wanted, struct error *error)
{
    int format = reader_u16(reader);
    return format == wanted ||
           error_set(error, "not a sound in DOOM's format: it starts with %d, not %d", format,
                     wanted);
}

static bool read_body(struct clip *clip, struct reader *reader, struct error *error)
{
    if (reader->overrun)
        return error_set(error, "%zu bytes are too few for a sound", reader->bytes.size);
    size_t left = reader_left(reader);
    clip->samples = reader_take(reader, clip->count);
    return clip->samples ||
           error_set(error, "it claims %u samples but holds %zu", clip->count, left);
}

bool clip_from_samples(struct clip *clip, struct bytes lump, struct error *error)
{
    struct reader reader = reader_at(lump, 0);
    if (!read_format(&reader, FORMAT_SAMPLES, error))
        return false;
    clip->rate = reader_u16(&reader);
    clip->count = reader_u32(&reader);
    if (!read_body(clip, &reader, error))
        return false;
    if (clip->rate == 0)
        return error_set(error, "its sample rate is zero");
    if (clip->count <= 2 * PADDING) {
        clip->count = 0; /* how a PWAD silences an effect */
    } else {
        clip->samples += PADDING;
        clip->count -= 2 * PADDING;
    }
    return true;
}

bool clip_from_tones(struct clip *clip, struct bytes lump, struct error *error)
{
    struct reader reader = reader_at(lump, 0);
    if (!read_format(&reader, FORMAT_TONES, error))
        return false;
    clip->rate = CLIP_TONES_PER_SECOND;
    clip->count = reader_u16(&reader);
    return read_body(clip, &reader, error);
}

int clip_tone_hertz(uint8_t tone)
{
    if (tone == 0 || tone > HIGHEST_TONE)
        return 0;
    return fixed_whole(LOWEST_TONE_HERTZ * octave_ratio(FIXED(tone - 1) / TONES_PER_OCTAVE) +
                       FIXED_ONE / 2);
}
