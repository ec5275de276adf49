/* PHRASE(our name, the key that BEX patches use, the text) */
#define MESSAGE PHRASE
#include "game/rules/messages.inc"
#undef MESSAGE

#include "game/ui/wording/levels.inc"
#include "game/ui/wording/menus.inc"
#include "game/ui/wording/screens.inc"
#include "game/ui/wording/story.inc"
