#include "game/saves.h"

#include <string.h>

#include "game/app.h"

/* ---- Which game ---- */

/* Order and letter case do not count. The lumps tell apart two WADs that have one name. */
static uint32_t identity(const struct wad *wad, const char *const *paths, int count)
{
    uint32_t sum = 0;
    for (int i = 0; i < count; i++) {
        uint32_t name_sum = 0;
        for (const char *letter = file_name(paths[i]); *letter; letter++)
            name_sum = archive_checksum(name_sum, &(char){text_upper(*letter)}, 1);
        sum += name_sum;
    }
    for (int lump = 0; wad && lump < wad_lump_count(wad); lump++)
        sum = archive_checksum(sum + wad_lump(wad, lump)->size, wad_lump(wad, lump)->name,
                               WAD_NAME_LENGTH);
    return sum;
}

void saves_identify(const struct app *app, const char *const *paths, int count,
                    const struct wad *wad, struct save_label *label)
{
    label->game = identity(wad, paths, count);
    const char *folder = app->library.folder;
    for (int i = 0; i < count; i++) {
        bool inside = text_starts_with(paths[i], folder) && paths[i][strlen(folder)] == '/';
        text_append(label->files, sizeof label->files, "%s\n",
                    inside ? paths[i] + strlen(folder) + 1 : paths[i]);
    }
}

/* ---- Saving ---- */

bool saves_store(struct app *app, int slot, const char *title, struct error *error)
{
    struct venue *venue = play_venue(app);
    if (!venue)
        return error_set(error, "save: nothing is being played");
    struct save_label label = venue->label;
    label.serial = slots_survey(SLOT_ANY).label.serial + 1;
    text_copy(label.title, sizeof label.title, title);

    char path[FILE_PATH_SIZE];
    struct bytes bytes;
    slot_find(label.game, slot, path);
    if (!venue->kind->save(venue, &label, &bytes, error))
        return error_prefix(error, "%s", path);
    bool safe = platform_write(path, bytes.data, bytes.size, error);
    list_free((void *)bytes.data);
    pace_restart(&app->pace, platform_microseconds());
    if (safe) {
        log_line("saved %d", slot);
        venue->kind->say(venue, wording_text(venue->wording, PHRASE_SAVED));
    }
    return safe;
}

/* ---- Loading ---- */

static bool restore(struct venue *venue, const struct save *save, struct error *error)
{
    if (save->label.game != venue->label.game)
        return error_set(error, "this save is of other files than those that are open");
    return venue->kind->load(venue, save, error);
}

static bool find_own(const struct app *app, int slot, char path[FILE_PATH_SIZE])
{
    return play_venue(app) && slot_find(play_venue(app)->label.game, slot, path);
}

bool saves_load(struct app *app, int slot, struct error *error)
{
    char path[FILE_PATH_SIZE];
    if (!find_own(app, slot, path))
        return error_set(error, "slot %d: nothing of this game is saved there", slot);
    struct arena arena = {0};
    struct save save;
    bool loaded = slot_open(path, &arena, &save, error) &&
                  (restore(play_venue(app), &save, error) || error_prefix(error, "%s", path));
    arena_release(&arena);
    if (loaded) {
        layers_remove_all(&app->layers, LAYER_MENU);
        pace_restart(&app->pace, platform_microseconds());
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

bool saves_load_newest(struct app *app, int slot, struct error *error)
{
    struct slots_survey newest = slots_survey(slot);
    if (!newest.found && newest.damage.message[0])
        return error_set(error, "%s", newest.damage.message);
    if (!newest.found)
        return error_set(error, "load: nothing is saved there");
    if (!reopen_files(app, &newest.label, error))
        return false;
    if (!play_venue(app) || play_venue(app)->label.game != newest.label.game)
        error_set(error, "%s: its files have changed since it was saved", newest.label.title);
    else if (saves_load(app, newest.slot, error))
        return true;
    return play_give_up(app, error);
}

/* ---- Commands ---- */

static bool parse_slot(const char *word, int *slot, struct error *error)
{
    *slot = SLOT_QUICK;
    if (text_equal(word, "quick") || (text_to_int(word, slot) && *slot >= 0 && *slot <= SLOT_LAST))
        return true;
    return error_set(error, "%s: not a slot from 1 to %d, or quick", word, SLOT_LAST);
}

static bool run_save(void *app, const struct words *words, struct error *error)
{
    int slot;
    if (!parse_slot(words->list[1], &slot, error))
        return false;
    if (saves_store(app, slot, words->count > 2 ? words->list[2] : "", error))
        return true;
    const char *cause = strstr(error->message, ": "); /* the line has no room for the file's name */
    play_say(app, cause ? cause + strlen(": ") : error->message);
    return false;
}

static bool run_load(void *app, const struct words *words, struct error *error)
{
    int slot;
    char path[FILE_PATH_SIZE];
    if (!parse_slot(words->list[1], &slot, error))
        return false;
    return find_own(app, slot, path) ? saves_load(app, slot, error)
                                     : saves_load_newest(app, slot, error);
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
