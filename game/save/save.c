#include "game/save/save.h"

#include <string.h>

#include "game/rules/scenery.h"
#include "game/save/snapshot.h"

#define MAGIC "S0SAVE"

/* The head's fields. The length and checksum are the body's; a disk may add padding after it. */
enum { VERSION_AT = sizeof MAGIC - 1, LENGTH_AT = 8, CHECKSUM_AT = 12, HEAD_SIZE = 16 };

enum { MOST_LINES = 1 << 24 };

static void describe_label(struct archive *archive, struct save_label *label)
{
    ARCHIVE(archive, label->game);
    ARCHIVE_RANGE(archive, label->serial, 0, INT32_MAX - 1);
    archive_text(archive, label->title, sizeof label->title);
    archive_text(archive, label->files, sizeof label->files);
}

/* Neighbours are mostly seen together, so only the changes are stored. A wall list may have been
 * edited since, and so have other lines. */
static void describe_lines_seen(struct archive *archive, uint8_t *seen, int line_count)
{
    int lines = line_count;
    ARCHIVE_RANGE(archive, lines, 0, MOST_LINES);
    bool last = false;
    for (int i = 0; i < lines && !archive->failed; i++) {
        last ^= archive_flag(archive, i < line_count && (seen[i] != 0) != last);
        if (archive->reading && i < line_count)
            seen[i] = last;
    }
}

static void describe_state(struct snapshot *snapshot, uint8_t *lines_seen)
{
    snapshot_game(snapshot);
    describe_lines_seen(snapshot->archive, lines_seen,
                        lines_seen ? snapshot->game->stage.level->line_count : 0);
    LIST_RELEASE(&snapshot->things);
}

/* ---- Writing ---- */

static bool write_state(struct archive *archive, struct saved_state state, struct error *error)
{
    const struct stage *stage = &state.game->stage;
    struct game_setup setup = state.game->setup;
    text_copy(setup.level, sizeof setup.level, stage->level->name);
    snapshot_setup(archive, &setup);

    struct level *original = NULL;
    if (snapshot_keeps_level(state.game)) {
        original = content_load_level(state.game->content, setup.level, error);
        if (!original)
            return false;
    }
    struct arena arena = {0};
    struct snapshot snapshot = {archive, SAVE_VERSION, state.game, .original = original};
    snapshot.numbers = ARENA_NEW(&arena, int, stage->pool.chunks.count *POOL_CHUNK);
    if (archive_require(archive, snapshot.numbers != NULL, "not enough memory"))
        describe_state(&snapshot, state.lines_seen);
    arena_release(&arena);
    level_destroy(original);
    return !archive->failed || error_set(error, "%s", archive->fault.message);
}

static void put_little_endian(uint8_t *place, uint32_t value, int size)
{
    for (int i = 0; i < size; i++)
        place[i] = (uint8_t)(value >> 8 * i);
}

bool save_encode(const struct save_label *label, struct saved_state state, struct bytes *bytes,
                 struct error *error)
{
    struct archive archive = {0};
    if (!LIST_RESERVE(&archive.output, HEAD_SIZE))
        return error_set(error, "not enough memory");
    archive.output.count = HEAD_SIZE;
    struct save_label copy = *label;
    describe_label(&archive, &copy);
    if (!write_state(&archive, state, error)) {
        LIST_RELEASE(&archive.output);
        return false;
    }
    uint8_t *data = archive.output.items;
    *bytes = (struct bytes){data, (size_t)archive.output.count};
    size_t length = bytes->size - HEAD_SIZE;
    memcpy(data, MAGIC, VERSION_AT);
    put_little_endian(data + VERSION_AT, SAVE_VERSION, LENGTH_AT - VERSION_AT);
    put_little_endian(data + LENGTH_AT, (uint32_t)length, CHECKSUM_AT - LENGTH_AT);
    put_little_endian(data + CHECKSUM_AT, archive_checksum(0, data + HEAD_SIZE, length),
                      HEAD_SIZE - CHECKSUM_AT);
    return true;
}

/* ---- Reading ---- */

static bool refuse(const struct archive *archive, struct error *error)
{
    return error_set(error, "this save cannot be used: %s", archive->fault.message);
}

bool save_open(struct save *save, struct bytes bytes, struct error *error)
{
    struct reader reader = reader_at(bytes, 0);
    const uint8_t *magic = reader_take(&reader, VERSION_AT);
    if (!magic || memcmp(magic, MAGIC, VERSION_AT) != 0)
        return error_set(error, "not a game saved by Sector Zero");
    int version = reader_u16(&reader);
    struct bytes body = {.size = reader_u32(&reader)};
    uint32_t checksum = reader_u32(&reader);
    body.data = reader_take(&reader, body.size);
    if (reader.overrun)
        return error_set(error, "this save is damaged: it has been cut short");
    if (version == 0 || checksum != archive_checksum(0, body.data, body.size))
        return error_set(error, "this save is damaged: its checksum is wrong");
    if (version > SAVE_VERSION)
        return error_set(error, "this save is of version %d, and needs a later release", version);

    *save = (struct save){.version = version, .rest = {.reading = true, .input = {body}}};
    describe_label(&save->rest, &save->label);
    return !save->rest.failed || refuse(&save->rest, error);
}

static bool read_state(struct archive *archive, int version, struct saved_state *state,
                       struct error *error)
{
    struct game *game = state->game;
    if (!stage_load(game, game->setup.level, error))
        return false;
    struct snapshot snapshot = {archive, version, game, .original = game->stage.level};
    state->lines_seen = ARENA_NEW(&game->stage.arena, uint8_t, game->stage.level->line_count + 1);
    if (archive_require(archive, state->lines_seen != NULL, "not enough memory"))
        describe_state(&snapshot, state->lines_seen);
    scenery_animate(&game->stage, int_max(game->stage.time - 1, 0));
    archive_require(archive, !game->out_of_memory, "not enough memory");
    archive_require(archive, !reader_left(&archive->input) && !archive->zeros, "it is too long");
    return !archive->failed || refuse(archive, error);
}

bool save_restore(const struct save *save, struct content *content,
                  const struct definitions *definitions, struct saved_state *state,
                  struct error *error)
{
    struct archive archive = save->rest;
    struct game_setup setup = {0};
    snapshot_setup(&archive, &setup);
    if (archive.failed)
        return refuse(&archive, error);
    state->game = game_create_empty(content, definitions, &setup, error);
    if (state->game && read_state(&archive, save->version, state, error))
        return true;
    game_destroy(state->game);
    return false;
}
