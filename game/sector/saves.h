/* The slots that games are saved in, and the commands `save` and `load`. Each set of files has
 * slots of its own, as GAME-SLOT.sav in the platform's save folder. */
#pragma once

#include "game/sector/session.h"

/* The named slots are 1 to SAVES_SLOTS. */
enum { SAVES_QUICK = 0, SAVES_SLOTS = 6 };

void saves_install(struct app *app);

/* Fills in the session's label from the files that it has opened. */
void saves_identify(struct session *session, const char *const *paths, int count);

/* False if the slot is empty. A file that cannot be read has a title that says so. */
bool saves_title(const struct session *session, int slot, char title[SAVE_TITLE_SIZE]);

/* An empty title stands for the level and the time in it. Succeeds only once it is safe on disk. */
bool saves_store(struct session *session, int slot, const char *title, struct error *error);

/* Failure changes nothing. */
bool saves_load(struct session *session, int slot, struct error *error);

/* Whether any game's save is damaged. If so the message names one. */
bool saves_find_damage(struct error *damage);

/* For the start menu: whether any game has a save, and going on from the newest, in its own files.
 */
bool saves_exist(void);
bool saves_load_last(struct app *app, struct error *error);
