/* The parts of the options menu. A page's `fill` lists its items with their present values. */
#pragma once

#include "game/app.h"

/* ---- The page of settings ---- */

void settings_page_fill(struct app *app, struct menu *list);
const char *settings_page_hint(const struct app *app, int value);

/* Takes MENU_CHOSEN, MENU_LESS or MENU_MORE. */
bool settings_page_act(struct app *app, int value, enum menu_event event, struct error *error);

/* ---- The page of keys ---- */

void keys_page_fill(struct app *app, struct menu *list);
const char *keys_page_hint(const struct app *app, int value);

/* Returns whether the item is an action, which now needs a key. */
bool keys_page_choose(struct app *app, int value);
bool keys_page_bind(struct app *app, int value, enum key key, struct error *error);
void keys_page_clear(struct app *app, int value);

/* ---- Video modes ---- */

/* These step the menu's choice through what the machine offers, by 1 or -1. */
void video_trial_step_size(struct display_settings *video, int direction);
void video_trial_step_depth(struct display_settings *video, int direction);

/* Sets the chosen mode. It is kept if the player confirms it, and otherwise taken back. */
bool video_trial_begin(struct app *app, struct error *error);
