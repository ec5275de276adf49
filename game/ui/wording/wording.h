/* Every text that a DeHackEd patch can replace, each under its BEX mnemonic. The lists are in
 * game/ui/wording, and those of the rules in game/rules/messages.inc. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"
#include "game/rules/messages.h"

/* An enum message is the phrase of the same number. */
enum phrase {
    PHRASE_NONE,
#define PHRASE(name, key, text) PHRASE_##name,
#include "game/ui/wording/all.inc"
#undef PHRASE
    PHRASE_COUNT
};

/* Zeroed, it has the built-in texts. */
struct wording {
    const char *replaced[PHRASE_COUNT];
    struct arena arena;
};

/* Lines are parted by \n. */
const char *wording_text(const struct wording *wording, enum phrase phrase);

/* In any letter case. PHRASE_NONE if no phrase has that mnemonic. */
enum phrase wording_find(const char *key);

/* Keeps a copy. False if memory runs out. */
bool wording_replace(struct wording *wording, enum phrase phrase, const char *text);

/* Goes back to the built-in texts. */
void wording_release(struct wording *wording);
