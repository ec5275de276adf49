#include "game/sector/saves.h"

#include <string.h>

#include "game/app.h"

#define SLOT_ENDING "-%d.sav"

enum { LARGEST_SAVE = 32 << 20, ANY_SLOT = -1, NAME_SIZE = 32 };

/* ---- Which game ---- */

/* Order and letter case do not count. The lumps tell apart two WADs that have one name. */
static uint32_t identity(const struct content *content, const char *const *paths, int count)
{
    uint32_t sum = 0;
    for (int i = 0; i < count; i++) {
        uint32_t name_sum = 0;
        for (const char *letter = file_name(paths[i]); *letter; letter++)
            name_sum = archive_checksum(name_sum, &(char){text_upper(*letter)}, 1);
        sum += name_sum;
    }
    const struct wad *wad = content_wad(content);
    for (int lump = 0; wad && lump < wad_lump_count(wad); lump++)
        sum = archive_checksum(sum + wad_lump(wad, lump)->size, wad_lump(wad, lump)->name,
                               WAD_NAME_LENGTH);
    return sum;
}

void saves_identify(struct session *session, const char *const *paths, int count)
{
    struct save_label *label = &session->label;
    label->game = identity(session->content, paths, count);

    const char *folder = session->app->library.folder;
    for (int i = 0; i < count; i++) {
        bool inside = text_starts_with(paths[i], folder) && paths[i][strlen(folder)] == '/';
        size_t used = strlen(label->files);
        text_format(label->files + used, sizeof label->files - used, "%s\n",
                    inside ? paths[i] + strlen(folder) + 1 : paths[i]);
    }
}

/* ---- Files ---- */

static void name_slot(const struct session *session, int slot, char name[NAME_SIZE])
{
    text_format(name, NAME_SIZE, "%08x" SLOT_ENDING, (unsigned)session->label.game, slot);
}

static bool find_slot(const struct session *session, int slot, char path[FILE_PATH_SIZE])
{
    char name[NAME_SIZE];
    name_slot(session, slot, name);
    return file_find(platform_save_folder(), name, path);
}

static bool open_file(const char *path, struct arena *arena, struct save *save, struct error *error)
{
    struct bytes bytes;
    return file_load(arena, path, LARGEST_SAVE, &bytes, error) &&
           (save_open(save, bytes, error) || error_prefix(error, "%s", path));
}

static bool read_label(const char *path, struct save_label *label, struct error *error)
{
    struct arena arena = {0};
    struct save save;
    bool read = open_file(path, &arena, &save, error);
    if (read)
        *label = save.label;
    arena_release(&arena);
    return read;
}

bool saves_title(const struct session *session, int slot, char title[SAVE_TITLE_SIZE])
{
    char path[FILE_PATH_SIZE];
    struct save_label label;
    struct error ignored;
    if (!find_slot(session, slot, path))
        return false;
    text_copy(title, SAVE_TITLE_SIZE,
              read_label(path, &label, &ignored) ? label.title : "(damaged)");
    return true;
}

/* The slot that a file's name says it is in, or ANY_SLOT if it is no save's. */
static int slot_named(const char *name)
{
    for (int slot = 0; slot <= SAVES_SLOTS && name[0] != '.'; slot++) {
        char ending[NAME_SIZE];
        text_format(ending, sizeof ending, SLOT_ENDING, slot);
        if (text_ends_with(name, ending))
            return slot;
    }
    return ANY_SLOT;
}

static void visit_saves(platform_visitor *visit, void *context)
{
    struct error no_folder_yet;
    file_list(platform_save_folder(), visit, context, &no_folder_yet);
}

static void note_any(void *found, const char *name, bool is_folder)
{
    *(bool *)found |= !is_folder && slot_named(name) != ANY_SLOT;
}

bool saves_exist(void)
{
    bool found = false;
    visit_saves(note_any, &found);
    return found;
}

/* A search through the saves of every game. */
struct newest {
    int wanted_slot; /* or ANY_SLOT */
    bool found;
    int slot;
    struct save_label label;
    struct error damage; /* of the last file that could not be read */
};

static void consider(void *context, const char *name, bool is_folder)
{
    struct newest *newest = context;
    int slot = is_folder ? ANY_SLOT : slot_named(name);
    if (slot == ANY_SLOT || (newest->wanted_slot != ANY_SLOT && newest->wanted_slot != slot))
        return;
    char path[FILE_PATH_SIZE];
    struct save_label label;
    text_format(path, sizeof path, "%s/%s", platform_save_folder(), name);
    if (read_label(path, &label, &newest->damage) &&
        (!newest->found || label.serial > newest->label.serial)) {
        newest->found = true;
        newest->slot = slot;
        newest->label = label;
    }
}

bool saves_find_damage(struct error *damage)
{
    struct newest newest = {.wanted_slot = ANY_SLOT};
    visit_saves(consider, &newest);
    *damage = newest.damage;
    return damage->message[0];
}

/* ---- Saving ---- */

static void label_now(const struct session *session, const char *title, struct save_label *label)
{
    struct newest newest = {.wanted_slot = ANY_SLOT};
    visit_saves(consider, &newest);
    *label = session->label;
    label->serial = newest.label.serial + 1;
    int seconds = session->game->stage.time / TICS_PER_SECOND;
    if (title[0])
        text_copy(label->title, sizeof label->title, title);
    else
        text_format(label->title, sizeof label->title, "%.14s %d:%02d",
                    session->game->stage.level->name, seconds / 60, seconds % 60);
}

bool saves_store(struct session *session, int slot, const char *title, struct error *error)
{
    if (!session->game || session->attract.running)
        return error_set(error, "%s", session_phrase(session, PHRASE_NOTHING_TO_SAVE));
    char name[NAME_SIZE], path[FILE_PATH_SIZE];
    name_slot(session, slot, name);
    if (!find_slot(session, slot, path))
        text_format(path, sizeof path, "%s/%s", platform_save_folder(), name);

    struct save_label label;
    label_now(session, title, &label);
    struct saved_state state = {session->game, presentation_lines_seen(session->presentation)};
    struct bytes bytes;
    if (!save_encode(&label, state, &bytes, error))
        return error_prefix(error, "%s", path);
    bool safe = platform_write(path, bytes.data, bytes.size, error);
    list_free((void *)bytes.data);
    pace_restart(&session->app->pace, platform_microseconds());
    if (safe) {
        log_line("saved %d", slot);
        session_say(session, PHRASE_SAVED);
    }
    return safe;
}

/* ---- Loading ---- */

static bool restore(struct session *session, const struct save *save, struct error *error)
{
    if (save->label.game != session->label.game)
        return error_set(error, "this save is of other files than those that are open");
    struct saved_state state;
    bool gave_up = session_make_room(session);
    if (!save_restore(save, session->content, &session->patched->definitions, &state, error)) {
        if (gave_up)
            session->fault = *error;
        return false;
    }
    session->sudden = true;
    session_adopt(session, state.game);
    uint8_t *lines_seen = presentation_lines_seen(session->presentation);
    if (lines_seen)
        memcpy(lines_seen, state.lines_seen, (size_t)state.game->stage.level->line_count);
    return true;
}

bool saves_load(struct session *session, int slot, struct error *error)
{
    char path[FILE_PATH_SIZE];
    if (!find_slot(session, slot, path))
        return error_set(error, "slot %d: nothing of this game is saved there", slot);
    struct arena arena = {0};
    struct save save;
    bool loaded = open_file(path, &arena, &save, error) &&
                  (restore(session, &save, error) || error_prefix(error, "%s", path));
    arena_release(&arena);
    if (loaded) {
        layers_remove_all(&session->app->layers, LAYER_MENU);
        log_line("loaded %d", slot);
    }
    return loaded;
}

/* Splits the label's list of files where it lies. */
static bool reopen_files(struct app *app, struct save_label *label, struct error *error)
{
    const char *names[WORDS_MOST];
    int count = 0;
    for (char *name = label->files, *end; count < WORDS_MOST && (end = strchr(name, '\n'));
         name = end + 1) {
        *end = '\0';
        names[count++] = name;
    }
    if (count == 0)
        return error_set(error, "%s: this save names no files", label->title);
    return play_named(app, names, count, error);
}

static bool load_any_game(struct app *app, int slot, struct error *error)
{
    struct newest newest = {.wanted_slot = slot};
    visit_saves(consider, &newest);
    if (!newest.found && newest.damage.message[0])
        return error_set(error, "%s", newest.damage.message);
    if (!newest.found)
        return error_set(error, "load: nothing is saved there");
    if (!reopen_files(app, &newest.label, error))
        return false;
    struct session *session = session_of(app);
    if (!session || session->label.game != newest.label.game)
        error_set(error, "%s: its files have changed since it was saved", newest.label.title);
    else if (saves_load(session, newest.slot, error))
        return true;
    return play_give_up(app, error);
}

bool saves_load_last(struct app *app, struct error *error)
{
    return load_any_game(app, ANY_SLOT, error);
}

/* ---- Commands ---- */

static bool parse_slot(const char *word, int *slot, struct error *error)
{
    *slot = SAVES_QUICK;
    if (text_equal(word, "quick") ||
        (text_to_int(word, slot) && *slot >= 0 && *slot <= SAVES_SLOTS))
        return true;
    return error_set(error, "%s: not a slot from 1 to %d, or quick", word, SAVES_SLOTS);
}

static bool run_save(void *app, const struct words *words, struct error *error)
{
    int slot;
    struct session *session = session_require(app, words->list[0], error);
    if (!session || !parse_slot(words->list[1], &slot, error))
        return false;
    if (saves_store(session, slot, words->count > 2 ? words->list[2] : "", error))
        return true;
    const char *cause = strstr(error->message, ": "); /* the line has no room for the file's name */
    presentation_say(session->presentation, cause ? cause + 2 : error->message);
    return false;
}

static bool run_load(void *context, const struct words *words, struct error *error)
{
    struct app *app = context;
    int slot;
    if (!parse_slot(words->list[1], &slot, error))
        return false;
    return session_of(app) ? saves_load(session_of(app), slot, error)
                           : load_any_game(app, slot, error);
}

static const struct console_command commands[] = {
    {"save", "SLOT [TITLE]", "Save the game in slot 1 to 6, or quick", 1, 2, run_save},
    {"load", "SLOT", "Go on from a saved game", 1, 1, run_load},
    {0},
};

void saves_install(struct app *app)
{
    console_add(&app->console, commands, NULL, app);
}
