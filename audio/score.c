/* Merges a score's tracks and turns their ticks into time. */
#include "audio/score.h"

#include <string.h>

#include "base/numbers.h"

enum { MAGIC_SIZE = 4 };

static const struct score_format *const formats[] = {&score_format_mus, &score_format_midi};

uint32_t score_read_number(struct reader *reader)
{
    enum { MORE = 0x80, MOST_BYTES = 4 };
    uint32_t number = 0;
    for (int i = 0, byte = MORE; i < MOST_BYTES && byte & MORE; i++) {
        byte = reader_u8(reader);
        number = number << 7 | (uint32_t)(byte & ~MORE);
    }
    return number;
}

static bool begin(struct score *score, struct bytes bytes, const struct score_format *format,
                  struct error *error)
{
    memset(score, 0, sizeof *score);
    score->bytes = bytes;
    score->format = format;
    return format->begin(score, error);
}

static struct score_track *earliest_track(struct score *score)
{
    struct score_track *earliest = NULL;
    for (struct score_track *track = score->tracks; track < score->tracks + score->track_count;
         track++)
        if (!track->ended && (!earliest || track->due < earliest->due))
            earliest = track;
    return earliest;
}

static void advance_to(struct score *score, uint64_t tick)
{
    if (tick == score->tick)
        return;
    uint64_t passed = (tick - score->tick) * score->beat_microseconds + score->time_remainder;
    score->time += passed / score->beat_ticks;
    score->time_remainder = (uint32_t)(passed % score->beat_ticks);
    score->tick = tick;
}

static bool read_event(struct score *score, struct score_event *event, struct error *error)
{
    struct score_track *track = earliest_track(score);
    if (!track) {
        *event = (struct score_event){.time = score->time, .action = SCORE_END};
        return true;
    }
    advance_to(score, track->due);
    *event = (struct score_event){.time = score->time};
    size_t position = track->reader.position;
    if (score->format->read(score, track, event, error) &&
        (!track->reader.overrun || error_set(error, "the event is cut short")))
        return true;
    return error_prefix(error, "byte %zu", position);
}

static bool check(struct score *score, struct error *error)
{
    for (struct score_event event = {0}; event.action != SCORE_END;)
        if (!read_event(score, &event, error))
            return false;
    score_rewind(score);
    return true;
}

bool score_open(struct score *score, struct bytes bytes, struct error *error)
{
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (bytes.size >= MAGIC_SIZE && memcmp(bytes.data, formats[i]->magic, MAGIC_SIZE) == 0)
            return begin(score, bytes, formats[i], error) && check(score, error);
    return error_set(error, "neither a MUS nor a MIDI score");
}

void score_rewind(struct score *score)
{
    struct error error;
    if (!begin(score, score->bytes, score->format, &error))
        panic("a score has changed since it was checked: %s", error.message);
}

struct score_event score_next(struct score *score)
{
    struct score_event event;
    struct error error;
    if (!read_event(score, &event, &error))
        panic("a score has changed since it was checked: %s", error.message);
    return event;
}
