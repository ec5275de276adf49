#include "game/play.h"

#include <string.h>

#include "game/app.h"
#include "game/sector/demos/demo_file.h"
#include "game/sector/demos/demos.h"

static const struct venue_kind *const venue_kinds[] = {
    &sector_venue_kind,
    &polygon_venue_kind,
};

struct venue *play_venue(const struct app *app)
{
    return app->play.backdrop ? NULL : app->play.venue;
}

void play_say(const struct app *app, const char *text)
{
    struct venue *venue = play_venue(app);
    if (venue)
        venue->kind->say(venue, text);
}

static bool complain(struct app *app, const struct error *error)
{
    app->play.complaint = *error;
    return false;
}

void play_close(struct app *app)
{
    if (app->play.venue)
        app->play.venue->kind->close(app->play.venue);
    app->play.venue = NULL;
    app->play.backdrop = false;
}

bool play_give_up(struct app *app, const struct error *cause)
{
    play_close(app);
    return complain(app, cause);
}

void play_abandon(struct app *app, const struct error *cause)
{
    struct error explained = *cause;
    platform_explain_shortage(&explained);
    log_line("%s", explained.message);
    play_give_up(app, &explained);
}

/* ---- Starting ---- */

static const struct venue_kind *choose_kind(const char *path, struct error *error)
{
    enum content_kind kind;
    if (!content_identify(path, &kind, error))
        return NULL;
    for (int i = 0; i < COUNT_OF(venue_kinds); i++) {
        if (venue_kinds[i]->takes(kind))
            return venue_kinds[i];
    }
    char summary[CONTENT_SUMMARY_SIZE];
    if (content_check(path, summary, error)) /* or else it says what is wrong */
        error_set(error, "%s: this %s cannot be played", path, content_kind_name(kind));
    return NULL;
}

/* Damage to a PWAD matters more than its having no IWAD. */
static bool explain_missing_iwad(const char *const *paths, int count, const char *missing,
                                 struct error *error)
{
    char summary[CONTENT_SUMMARY_SIZE];
    for (int i = 0; i < count; i++) {
        if (!content_check(paths[i], summary, error))
            return false;
    }
    return error_set(error, "%s: needs an IWAD beside it, such as %s", paths[0], missing);
}

/* Whatever can be found wrong beforehand is, so that it does not end the game in progress. */
static bool open_venue(struct app *app, const char *const *paths, int count, struct error *error)
{
    const struct venue_kind *kind = choose_kind(paths[0], error);
    if (!kind || !(app->display.screen || display_open(&app->display, error)))
        return false;

    const char *all[WORDS_MOST + 1];
    char iwad[FILE_PATH_SIZE];
    memcpy(all, paths, (size_t)count * sizeof *paths);
    const char *missing = content_missing_iwad(paths, count);
    if (missing) {
        const char *level = text_equal(missing, "freedoom1.wad") ? "E1M1" : "MAP01";
        if (!library_find_iwad(&app->library, level, iwad))
            return explain_missing_iwad(paths, count, missing, error);
        all[count++] = iwad;
    }

    play_close(app);
    controls_suit_world(&app->controls, kind->looks_by_mouse);
    app->play.venue = kind->open(app, all, count, error);
    return app->play.venue != NULL;
}

static bool start(struct app *app, const char *level, struct error *error)
{
    if (!app->play.venue->kind->start(app->play.venue, level, error)) {
        platform_explain_shortage(error);
        return play_give_up(app, error);
    }
    app->play.backdrop = false;
    app->play.complaint.message[0] = '\0';
    layers_remove_all(&app->layers, LAYER_MENU);
    pace_restart(&app->pace, platform_microseconds());
    return true;
}

bool play_files(struct app *app, const char *const *paths, int count, const char *level,
                struct error *error)
{
    if (open_venue(app, paths, count, error))
        return start(app, level, error);
    platform_explain_shortage(error);
    return complain(app, error);
}

void play_backdrop_failed(struct app *app, const struct error *cause)
{
    struct error explained = *cause;
    platform_explain_shortage(&explained);
    play_close(app);
    if (!display_retreat(&app->display))
        panic("%s", explained.message);
    if (!app->play.complaint.message[0])
        complain(app, &explained);
}

void play_backdrop(struct app *app)
{
    struct error error;
    while (!open_venue(app, (const char *[]){LIBRARY_SHOWCASE}, 1, &error) ||
           !app->play.venue->kind->start(app->play.venue, NULL, &error))
        play_backdrop_failed(app, &error);
    app->play.backdrop = true;
}

/* ---- Commands ---- */

/* A slip in typing does not interrupt a game, but the start menu shows it if there is none. */
static bool not_found(struct app *app, const char *name, const char *what, struct error *error)
{
    error_set(error, "%s: no such %s", name, what);
    return play_venue(app) ? false : complain(app, error);
}

struct found_files {
    struct arena arena;
    const char *paths[WORDS_MOST], *demo;
    int count;
};

static bool find_file(struct app *app, const char *name, struct found_files *found,
                      struct error *error)
{
    char path[FILE_PATH_SIZE];
    if (!library_find(&app->library, name, path))
        return not_found(app, name, "file", error);
    const char *kept = arena_text(&found->arena, path, strlen(path));
    if (!kept)
        return error_set(error, "%s: not enough memory to open it", path);
    if (!demo_file_is(path))
        found->paths[found->count++] = kept;
    else if (!found->demo)
        found->demo = kept;
    return true;
}

bool play_named(struct app *app, const char *const *names, int count, struct error *error)
{
    struct found_files found = {0};
    bool started = true;
    for (int i = 0; i < count && started; i++)
        started = find_file(app, names[i], &found, error);
    if (started && found.count > 0)
        started = play_files(app, found.paths, found.count, NULL, error);
    if (started && found.demo)
        started = demos_play_file(app, found.demo, error) || complain(app, error);
    arena_release(&found.arena);
    return started;
}

static bool run_play(void *app, const struct words *words, struct error *error)
{
    return play_named(app, words->list + 1, words->count - 1, error);
}

bool play_map(struct app *app, const char *name, struct error *error)
{
    const struct venue *venue = app->play.venue;
    if (venue && venue->kind->has_level(venue, name))
        return start(app, name, error);

    char path[FILE_PATH_SIZE];
    if (library_find_map(&app->library, name, path))
        return play_files(app, (const char *[]){path}, 1, NULL, error);
    if (library_find_iwad(&app->library, name, path))
        return play_files(app, (const char *[]){path}, 1, name, error);
    return not_found(app, name, "level or map", error);
}

static bool run_map(void *app, const struct words *words, struct error *error)
{
    return play_map(app, words->list[1], error);
}

static bool run_where(void *context, const struct words *words, struct error *error)
{
    const struct venue *venue = ((struct app *)context)->play.venue;
    if (!venue)
        return error_set(error, "%s: nothing is being played", words->list[0]);
    struct venue_place place = venue->kind->where(venue);
    log_line("at %d %d %d %d", place.x, place.y, place.z, place.degrees);
    return true;
}

static const struct console_command commands[] = {
    {"play", "FILE...", "Open the files as one game, and start it", 1, WORDS_MOST, run_play},
    {"map", "NAME", "Start a level, or the map in a file", 1, 1, run_map},
    {"map_load", "NAME", "The same as map", 1, 1, run_map},
    {"where", "", "Print the eye's place: at X Y Z DEGREES", 0, 0, run_where},
    {0},
};

void play_install(struct app *app)
{
    console_add(&app->console, commands, NULL, app);
}
