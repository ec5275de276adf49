/* The menus' prompts and notices. */
PHRASE(EMPTY_SLOT, "EMPTYSTRING", "empty")
PHRASE(SAVED, "GGSAVED", "Saved")
PHRASE(NOTHING_TO_SAVE, "SAVEDEAD", "There is no game to save.")
PHRASE(NO_QUICKSAVE, "QSAVESPOT", "Nothing has been quicksaved yet.")
PHRASE(ASK_QUICKLOAD, "QLPROMPT", "Go back to the quicksave,\n%s?\n\nY or N")
PHRASE(ASK_NIGHTMARE, "NIGHTMARE", "Monsters will be fast,\nand the dead will rise.\nGo ahead?\n\nY or N")
PHRASE(NO_SUCH_EPISODE, "SWSTRING", "That episode is not in this WAD.")
PHRASE(ASK_END_GAME, "ENDGAME", "Give up this game?\n\nY or N")
PHRASE(ASK_QUIT, "QUITMSG", "Leave, and switch the machine off?")
PHRASE(HOW_TO_QUIT, "DOSY", "Y or N")
PHRASE(MESSAGES_ON, "MSGON", "Messages shown")
PHRASE(MESSAGES_OFF, "MSGOFF", "Messages hidden")

/* Replies to those cheats that are not the rules'. */
PHRASE(WHICH_POWER, "STSTR_BEHOLD", "Which power? V, S, I, R, A or L")
PHRASE(CHANGING_LEVEL, "STSTR_CLEV", "On your way")
PHRASE(MUSIC_CHANGED, "STSTR_MUS", "Another tune")
PHRASE(NO_SUCH_MUSIC, "STSTR_NOMUS", "No tune has that number")
