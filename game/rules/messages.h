/* The lines of text that the rules show to a player. */
#pragma once

enum message {
    MESSAGE_NONE,
#define MESSAGE(name, key, text) MESSAGE_##name,
#include "game/rules/messages.inc"
#undef MESSAGE
    MESSAGE_COUNT
};

struct message_text {
    const char *key; /* the name under which a BEX patch replaces it */
    const char *text;
};

extern const struct message_text message_texts[MESSAGE_COUNT];
