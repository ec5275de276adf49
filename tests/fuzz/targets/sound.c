/* The input is tried as each kind of sound: a score, a bank of instruments, a sample, a tune for
 * the speaker and a background track. Whatever it passes for is played. */
#include "audio/beeper.h"
#include "audio/fm.h"
#include "audio/mixer.h"
#include "audio/recital.h"
#include "audio/track.h"
#include "base/file.h"
#include "tests/fuzz/fuzz.h"

enum { RATE = 44100, FRAMES = 32, STEPS = 16, STEP_MICROSECONDS = 250 * 1000 };

static struct bytes fixture(const char *path)
{
    struct bytes bytes;
    struct error error;
    FUZZ_REQUIRE(file_load(NULL, path, SIZE_MAX, &bytes, &error));
    return bytes;
}

static bool play_score(struct bytes score, struct bytes instruments, struct error *error)
{
    static struct genmidi bank;
    static struct recital recital;
    static struct fm fm;
    if (!recital_open(&recital, score, true, error) || !genmidi_read(&bank, instruments, error))
        return false;
    struct band band;
    fm_start(&fm, RATE);
    band_start(&band, fm_port(&fm), &bank, BAND_LOUDEST);
    for (int step = 0; step < STEPS; step++) {
        recital_advance(&recital, &band, STEP_MICROSECONDS);
        fm_mix(&fm, (struct stereo_sum[FRAMES]){0}, FRAMES);
    }
    return true;
}

static bool play_samples(struct bytes lump, struct error *error)
{
    struct clip clip;
    struct mixer mixer = {0};
    if (!clip_from_samples(&clip, lump, error))
        return false;
    mixer_start(&mixer, &clip, NULL, 0, PLACING_CENTRE);
    for (int step = 0; step < STEPS; step++)
        mixer_mix(&mixer, RATE, GAIN_ONE, (struct stereo_sum[FRAMES]){0}, FRAMES);
    return true;
}

static bool play_tones(struct bytes lump, struct error *error)
{
    struct clip clip;
    struct beeper beeper = {0};
    if (!clip_from_tones(&clip, lump, error))
        return false;
    beeper_start(&beeper, &clip, 0, 0);
    for (int step = 0; step < STEPS; step++)
        FUZZ_REQUIRE(beeper_hertz(&beeper, step * STEP_MICROSECONDS / STEPS) >= 0);
    return true;
}

static bool play_track(struct bytes file, struct error *error)
{
    struct track *track = track_open(fuzz_files_add("input.track", file), RATE, true, error);
    bool played = track != NULL;
    for (int step = 0; played && step < STEPS; step++)
        played = track_mix(track, GAIN_ONE, (struct stereo_sum[FRAMES]){0}, FRAMES, error);
    track_close(track);
    return played;
}

bool fuzz_sound(struct bytes input, struct error *error)
{
    return play_score(input, fixture("builtin:/GENMIDI.LMP"), error) ||
           play_score(fixture("builtin:/SCORE.LMP"), input, error) || play_samples(input, error) ||
           play_tones(input, error) || play_track(input, error);
}
