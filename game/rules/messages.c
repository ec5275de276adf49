#include "game/rules/messages.h"

const struct message_text message_texts[MESSAGE_COUNT] = {
    {"", ""},
#define MESSAGE(name, key, text) {key, text},
#include "game/rules/messages.inc"
};
