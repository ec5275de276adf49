#include "audio/genmidi.h"

#include <string.h>

#include "base/numbers.h"

#define MAGIC "#OPL_II#"

enum { MAGIC_SIZE = sizeof MAGIC - 1, FLAG_FIXED_KEY = 1, FLAG_DOUBLED = 4, IN_TUNE = 64 };

static void read_operator(struct reader *reader, struct timbre_operator *unit)
{
    unit->character = reader_u8(reader);
    unit->attack_decay = reader_u8(reader);
    unit->sustain_release = reader_u8(reader);
    unit->waveform = reader_u8(reader);
    unit->scaling = reader_u8(reader) & ~OPL_QUIETEST;
    unit->level = reader_u8(reader) & OPL_QUIETEST;
}

static void read_timbre(struct reader *reader, struct timbre *timbre)
{
    read_operator(reader, &timbre->operators[OPL_MODULATOR]);
    timbre->routing = reader_u8(reader) % OPL_LEFT;
    read_operator(reader, &timbre->operators[OPL_CARRIER]);
    reader_u8(reader); /* unused */
    timbre->transposition = reader_i16(reader);
}

bool genmidi_read(struct genmidi *bank, struct bytes lump, struct error *error)
{
    struct reader reader = reader_at(lump, 0);
    const uint8_t *magic = reader_take(&reader, MAGIC_SIZE);
    if (!magic || memcmp(magic, MAGIC, MAGIC_SIZE) != 0)
        return error_set(error, "it does not start with " MAGIC);
    for (int i = 0; i < COUNT_OF(bank->instruments); i++) {
        struct instrument *instrument = &bank->instruments[i];
        int flags = reader_u16(&reader);
        instrument->has_fixed_key = flags & FLAG_FIXED_KEY;
        instrument->is_doubled = flags & FLAG_DOUBLED;
        instrument->detune = (int8_t)(reader_u8(&reader) / 2 - IN_TUNE);
        instrument->fixed_key = reader_u8(&reader);
        read_timbre(&reader, &instrument->timbres[0]);
        read_timbre(&reader, &instrument->timbres[1]);
        if (reader.overrun)
            return error_set(error, "it ends in instrument %d of %d", i + 1,
                             COUNT_OF(bank->instruments));
    }
    return true;
}
