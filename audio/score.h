/* Scores, in DOOM's MUS format or as standard MIDI files, read as one stream of timed events. A
 * score is read in place, so its bytes must outlast it. */
#pragma once

#include "base/error.h"
#include "base/reader.h"

enum {
    SCORE_CHANNELS = 16,
    SCORE_DRUMS = 15, /* the channel, as MUS numbers it */
    SCORE_MOST_TRACKS = 256,
    SCORE_CENTRE = 64, /* of a bend or a pan */
};

enum score_action {
    SCORE_NOTHING, /* something that DOOM's player does not heed */
    SCORE_NOTE_ON, /* `value` is the velocity */
    SCORE_NOTE_OFF,
    SCORE_ALL_OFF,
    SCORE_PROGRAM,
    SCORE_VOLUME,
    SCORE_PAN,
    SCORE_BEND,
    SCORE_END,
};

struct score_event {
    uint64_t time; /* microseconds from the start */
    enum score_action action;
    uint8_t channel, key, value; /* the last two are 0 to 127 */
};

/* One of the streams of events that run side by side. MUS has only one. */
struct score_track {
    struct reader reader;
    uint64_t due; /* the tick of its next event */
    uint8_t running_status;
    bool ended;
};

struct score {
    struct bytes bytes;
    const struct score_format *format;
    struct score_track tracks[SCORE_MOST_TRACKS];
    int track_count;

    uint32_t beat_microseconds, beat_ticks;
    bool tempo_is_fixed;
    uint64_t tick, time;
    uint32_t time_remainder;

    uint8_t velocities[SCORE_CHANNELS]; /* a MUS note may reuse its channel's last */
};

/* Reads the whole score once, so that playing it cannot fail. */
bool score_open(struct score *score, struct bytes bytes, struct error *error);

void score_rewind(struct score *score);

/* Gives SCORE_END for ever once the score is over. */
struct score_event score_next(struct score *score);

/* ---- For the formats ---- */

struct score_format {
    char magic[5];

    /* Sets the tempo and the tracks of a zeroed score. */
    bool (*begin)(struct score *score, struct error *error);

    /* Reads a track's event and the time of the one after it. The caller looks for overruns. */
    bool (*read)(struct score *score, struct score_track *track, struct score_event *event,
                 struct error *error);
};

extern const struct score_format score_format_mus, score_format_midi;

/* Both formats write numbers seven bits to the byte, the highest first, in at most four bytes. */
uint32_t score_read_number(struct reader *reader);
