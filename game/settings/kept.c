#include "game/settings/kept.h"

#include <string.h>

#include "game/app.h"
#include "game/save_folder.h"

#define CHECKSUM_WORD "autoexec_checksum"

enum { SAVE_DELAY = PACE_TICS_PER_SECOND / 3 };

/* ---- Loading ---- */

static bool read_line(struct app *app, const struct words *words, struct error *error)
{
    struct kept_settings *kept = &app->kept;
    int number;
    if (words->count == 2 && text_to_int(words->list[1], &number)) {
        if (text_equal(words->list[0], "config_version"))
            return setting_check_version(words->list[1], error);
        if (text_equal(words->list[0], CHECKSUM_WORD)) {
            kept->autoexec = number;
            return true;
        }
    }
    struct setting setting;
    return setting_from_words(&app->controls.bindings, words, &setting, error) &&
           (setting_list_put(&kept->list, &setting) || error_set(error, "not enough memory"));
}

static bool read_text(struct app *app, const char *text, struct error *error)
{
    bool sound = true;
    for (struct script script = script_start(text); *script.next;) {
        int line = script.line;
        struct words words;
        struct error cause;
        bool read = script_next(&script, &words, &cause) &&
                    (words.count == 0 || read_line(app, &words, &cause));
        if (!read && sound)
            sound = error_set(error, KEPT_FILE_NAME ":%d: %s", line, cause.message);
    }
    return sound;
}

/* One that fails is still kept: the stick may go back to a machine that has that video mode. */
static void apply_all(struct app *app, bool report)
{
    for (int i = 0; i < app->kept.list.count; i++) {
        struct error error;
        if (!setting_apply(&app->controls.bindings, &app->kept.list.items[i], &error) && report)
            log_line(KEPT_FILE_NAME ": %s", error.message);
    }
}

bool kept_load(struct app *app, struct error *error)
{
    char path[FILE_PATH_SIZE];
    if (!save_folder_find(KEPT_FILE_NAME, "", path))
        return true;
    struct arena arena = {0};
    const char *text = console_load_text(&arena, path, error);
    bool sound = text && read_text(app, text, error);
    arena_release(&arena);
    apply_all(app, true);
    return sound;
}

void kept_reconcile(struct app *app, int autoexec_checksum)
{
    struct kept_settings *kept = &app->kept;
    if (kept->autoexec == autoexec_checksum) {
        apply_all(app, false);
        return;
    }
    kept->autoexec = autoexec_checksum;
    int count = 0;
    for (int i = 0; i < kept->list.count; i++) {
        if (setting_holds(&app->controls.bindings, &kept->list.items[i]))
            kept->list.items[count++] = kept->list.items[i];
    }
    kept->list.count = count;
}

/* ---- Saving ---- */

static void count_down(void *context)
{
    struct app *app = context;
    if (app->kept.tics_to_save > 1)
        app->kept.tics_to_save--;
    else
        kept_flush(app);
}

static const struct layer timer = {LAYER_NOTICE, .tic = count_down};

bool kept_flush(struct app *app)
{
    struct kept_settings *kept = &app->kept;
    if (kept->tics_to_save == 0)
        return !kept->fault.message[0];
    kept->tics_to_save = 0;
    layers_remove(&app->layers, &timer);

    char path[FILE_PATH_SIZE], head[sizeof CHECKSUM_WORD " -2147483648\n"];
    save_folder_find(KEPT_FILE_NAME, "", path);
    text_format(head, sizeof head, CHECKSUM_WORD " %d\n", kept->autoexec);
    struct error error;
    bool saved = setting_list_write(&kept->list, head, path, &error);
    kept->fault = saved ? (struct error){0} : error;
    log_line("%s", saved ? "saved " KEPT_FILE_NAME : kept->fault.message);
    return saved;
}

static void add(struct app *app, struct setting setting)
{
    if (!setting_list_put(&app->kept.list, &setting))
        log_line("not enough memory to keep a setting");
    app->kept.tics_to_save = SAVE_DELAY;
    layers_add(&app->layers, &timer, app);
}

void kept_add_key(struct app *app, enum key key)
{
    add(app, setting_of_key(&app->controls.bindings, key));
}

void kept_add_variable(struct app *app, const char *name)
{
    add(app, setting_of_variable(&app->controls.bindings, name));
}

void kept_release(struct app *app)
{
    kept_flush(app);
    LIST_RELEASE(&app->kept.list);
}
