/* Choosing what is played: opens and closes the app's venue, and gives the commands `play`, `map`
 * and `where`. There is one venue at a time, since a small machine has no room for two. */
#pragma once

#include "game/venue.h"

struct play {
    struct venue *venue; /* NULL while nothing is open */
    bool backdrop;       /* the venue is only scenery for the start menu */

    /* What went wrong, until the start menu takes it to show. Otherwise empty. */
    struct error complaint;

    /* The same for a fault in a config, which waits for the start menu to be opened. */
    struct error unread;
};

void play_install(struct app *app);

/* NULL unless something is being played. The start menu's backdrop does not count. */
struct venue *play_venue(const struct app *app);

/* Shows a line of text over what is being played, if anything is. */
void play_say(const struct app *app, const char *text);

/* Opens the files as one game, with an IWAD from the library if they need one, and starts in
 * `level`, which may be NULL. Success closes any menu; failure is also kept as the complaint. */
bool play_files(struct app *app, const char *const *paths, int count, const char *level,
                struct error *error);

/* The same for files that are named from the game folder, of which one may be a demo to play. */
bool play_named(struct app *app, const char *const *names, int count, struct error *error);

/* As the command `map`. */
bool play_map(struct app *app, const char *name, struct error *error);

void play_backdrop(struct app *app);

/* Closes it, and gives up the video mode to make room. Panics if that has been tried. */
void play_backdrop_failed(struct app *app, const struct error *cause);

/* Closes a venue that has failed, and logs and keeps the cause. */
void play_abandon(struct app *app, const struct error *cause);

/* The same without the log, for a command that fails with the cause. Returns false. */
bool play_give_up(struct app *app, const struct error *cause);

void play_close(struct app *app);
