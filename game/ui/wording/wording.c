/* The table of phrases, and a patch's replacements for them. */
#include "game/ui/wording/wording.h"

#include <string.h>

#include "base/text.h"

_Static_assert((int)PHRASE_GREEN_ARMOUR == (int)MESSAGE_GREEN_ARMOUR, "the messages come first");

static const struct {
    const char *key, *text;
} phrases[PHRASE_COUNT] = {
    {"", ""},
#define PHRASE(name, key, text) {key, text},
#include "game/ui/wording/all.inc"
};

const char *wording_text(const struct wording *wording, enum phrase phrase)
{
    return wording->replaced[phrase] ? wording->replaced[phrase] : phrases[phrase].text;
}

enum phrase wording_find(const char *key)
{
    for (int phrase = 0; phrase < PHRASE_COUNT; phrase++) {
        if (text_equal(phrases[phrase].key, key))
            return phrase;
    }
    return PHRASE_NONE;
}

bool wording_replace(struct wording *wording, enum phrase phrase, const char *text)
{
    const char *copy = arena_text(&wording->arena, text, strlen(text));
    if (copy)
        wording->replaced[phrase] = copy;
    return copy != NULL;
}

void wording_release(struct wording *wording)
{
    arena_release(&wording->arena);
    *wording = (struct wording){0};
}
