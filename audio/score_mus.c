/* DOOM's MUS format. Each event starts with a byte that holds, from the top: whether a delay
 * follows the event, three bits of kind and four of channel. */
#include <string.h>

#include "audio/score.h"
#include "base/numbers.h"

enum { START_FIELD = 6, TICKS_PER_SECOND = 140, HIGHEST = 127 };
enum { DELAY_FOLLOWS = 0x80, VELOCITY_FOLLOWS = 0x80 };
enum kind { RELEASE, PLAY, BEND, SYSTEM, CONTROLLER, BAR_LINE, FINISH };

/* System events continue the controllers' numbering. */
static const enum score_action controllers[] = {
    [0] = SCORE_PROGRAM,  [3] = SCORE_VOLUME,   [4] = SCORE_PAN,
    [10] = SCORE_ALL_OFF, [11] = SCORE_ALL_OFF,
};

static bool begin(struct score *score, struct error *error)
{
    struct reader header = reader_at(score->bytes, START_FIELD);
    size_t start = reader_u16(&header);
    if (header.overrun || start < header.position || start >= score->bytes.size)
        return error_set(error, "the MUS header points outside the score");
    score->tracks[score->track_count++].reader = reader_at(score->bytes, start);
    score->beat_microseconds = 1000000;
    score->beat_ticks = TICKS_PER_SECOND;
    memset(score->velocities, HIGHEST, sizeof score->velocities);
    return true;
}

static uint8_t read_value(struct reader *reader)
{
    return (uint8_t)int_min(reader_u8(reader), HIGHEST);
}

static enum score_action read_controller(struct reader *reader)
{
    int number = reader_u8(reader);
    return number < COUNT_OF(controllers) ? controllers[number] : SCORE_NOTHING;
}

static void read_note(struct score *score, struct reader *reader, struct score_event *event)
{
    int key = reader_u8(reader);
    if (key & VELOCITY_FOLLOWS)
        score->velocities[event->channel] = read_value(reader);
    event->key = key & HIGHEST;
    event->value = score->velocities[event->channel];
    event->action = event->value ? SCORE_NOTE_ON : SCORE_NOTE_OFF;
}

static bool read_event(struct score *score, struct score_track *track, struct score_event *event,
                       struct error *error)
{
    struct reader *reader = &track->reader;
    int head = reader_u8(reader), kind = head >> 4 & 7;
    event->channel = head % SCORE_CHANNELS;
    switch (kind) {
    case RELEASE:
        event->action = SCORE_NOTE_OFF;
        event->key = reader_u8(reader) & HIGHEST;
        break;
    case PLAY:
        read_note(score, reader, event);
        break;
    case BEND:
        event->action = SCORE_BEND;
        event->value = reader_u8(reader) / 2;
        break;
    case SYSTEM:
        event->action = read_controller(reader) == SCORE_ALL_OFF ? SCORE_ALL_OFF : SCORE_NOTHING;
        break;
    case CONTROLLER:
        event->action = read_controller(reader);
        event->value = read_value(reader);
        break;
    case BAR_LINE:
        break;
    case FINISH:
        track->ended = true;
        return true;
    default:
        return error_set(error, "MUS has no event of kind %d", kind);
    }
    if (head & DELAY_FOLLOWS)
        track->due += score_read_number(reader);
    return true;
}

const struct score_format score_format_mus = {"MUS\x1a", begin, read_event};
