/* The sections of a patch that replace text: messages, cheats, and the names of sprites and lumps.
 */
#include <string.h>

#include "base/list.h"
#include "game/patch/reading.h"

enum { SPRITE_NAME_LENGTH = 4 };

typedef LIST(char) letters;

static bool out_of_memory(struct reading *reading)
{
    return scanner_fail(&reading->scanner, reading->error, "not enough memory");
}

static bool append(struct reading *reading, letters *text, char letter)
{
    if (!LIST_RESERVE(text, 1))
        return out_of_memory(reading);
    text->items[text->count++] = letter;
    return true;
}

/* ---- Names ---- */

static bool rename_sprite(struct reading *reading, struct word old, struct word new)
{
    for (int i = 0; i < SPRITE_COUNT && new.length == SPRITE_NAME_LENGTH; i++) {
        if (!word_is(old, definitions_original.sprite_names[i]))
            continue;
        for (int letter = 0; letter < SPRITE_NAME_LENGTH; letter++)
            reading->patched->definitions.sprite_names[i][letter] = text_upper(new.text[letter]);
        return true;
    }
    return false;
}

static bool rename_lump(struct reading *reading, const char *prefix, struct word old,
                        struct word new)
{
    char from[WAD_NAME_LENGTH + 1], to[WAD_NAME_LENGTH + 1];
    if (!reading->wad || strlen(prefix) + old.length > WAD_NAME_LENGTH)
        return true;
    text_format(from, sizeof from, "%s%.*s", prefix, QUOTE(old));
    text_format(to, sizeof to, "%s%.*s", prefix, QUOTE(new));
    return wad_redirect(reading->wad, from, to) || out_of_memory(reading);
}

bool texts_rename_sprite(struct reading *reading, struct setting setting)
{
    return rename_sprite(reading, setting.key, setting.value) ||
           reading_pass_over(reading, setting.key);
}

bool texts_rename_sound(struct reading *reading, struct setting setting)
{
    return rename_lump(reading, "DS", setting.key, setting.value) &&
           rename_lump(reading, "DP", setting.key, setting.value);
}

bool texts_rename_music(struct reading *reading, struct setting setting)
{
    return rename_lump(reading, "D_", setting.key, setting.value);
}

/* ---- "Text" sections, which quote the old text and then give the new ---- */

/* A line's end, of any kind, is one letter. */
static char take_letter(struct scanner *scanner)
{
    char letter = *scanner->next++;
    if (letter != '\r' && letter != '\n')
        return letter;
    scanner->next += letter == '\r' && scanner->next < scanner->end && *scanner->next == '\n';
    scanner->line++;
    return '\n';
}

static bool take_letters(struct reading *reading, int count, letters *text)
{
    struct scanner *scanner = &reading->scanner;
    while (text->count < count && scanner->next < scanner->end)
        if (!append(reading, text, take_letter(scanner)))
            return false;
    return append(reading, text, '\0');
}

/* DOOM.EXE spells sounds and music in small letters, and other lumps in capitals. Its remaining
 * texts, such as those of its start-up, have no counterpart here. */
static bool replace(struct reading *reading, const letters *old, const letters *new)
{
    struct setting names = {{old->items, old->count - 1, false},
                            {new->items, new->count - 1, false}};
    enum phrase phrase = quotations_find(old->items);
    reading->changes++;
    if (phrase != PHRASE_NONE)
        return wording_replace(&reading->patched->wording, phrase, new->items) ||
               out_of_memory(reading);
    if (text_upper(old->items[0]) != old->items[0])
        return texts_rename_sound(reading, names) && texts_rename_music(reading, names);
    return rename_sprite(reading, names.key, names.value) ||
           rename_lump(reading, "", names.key, names.value);
}

bool texts_replace_quoted(struct reading *reading, int old_length, int new_length)
{
    struct scanner heading = reading->scanner;
    if (heading.next < heading.end)
        take_letter(&reading->scanner);
    letters old = {0}, new = {0};
    bool read = take_letters(reading, old_length, &old) && take_letters(reading, new_length, &new);
    if (read && (old.count - 1 != old_length || new.count - 1 != new_length))
        read = scanner_fail(&heading, reading->error, "%d and %d letters of text do not follow",
                            old_length, new_length);
    read = read && replace(reading, &old, &new);
    LIST_RELEASE(&old);
    LIST_RELEASE(&new);
    return read;
}

/* ---- "[STRINGS]", where a backslash starts an escape or, at the end, joins the next line ---- */

static struct word next_line(struct scanner *scanner)
{
    if (scanner->next < scanner->end)
        take_letter(scanner);
    while (scanner->next < scanner->end && strchr(" \t", *scanner->next))
        scanner->next++;
    const char *start = scanner->next;
    scanner_skip_line(scanner);
    const char *end = scanner->next;
    while (end > start && strchr(" \t", end[-1]))
        end--;
    return (struct word){start, end - start, false};
}

static bool take_string(struct reading *reading, struct word line, letters *text)
{
    for (int at = 0; at < line.length;) {
        char letter = line.text[at++];
        if (letter == '\\' && at == line.length) {
            line = next_line(&reading->scanner);
            at = 0;
            continue;
        }
        if (letter == '\\') {
            letter = line.text[at++];
            letter = text_upper(letter) == 'N' ? '\n' : text_upper(letter) == 'T' ? ' ' : letter;
        }
        if (!append(reading, text, letter))
            return false;
    }
    return append(reading, text, '\0');
}

/* Patches name many texts that only other ports show, so an unknown key is not remarked on. */
bool texts_set_string(struct reading *reading, struct setting setting)
{
    enum { KEY_SIZE = 32 };
    char key[KEY_SIZE];
    enum phrase phrase = word_copy(setting.key, key, sizeof key) ? wording_find(key) : PHRASE_NONE;
    letters text = {0};
    bool read =
        take_string(reading, setting.value, &text) &&
        (phrase == PHRASE_NONE || wording_replace(&reading->patched->wording, phrase, text.items) ||
         out_of_memory(reading));
    LIST_RELEASE(&text);
    return read;
}

/* ---- "Cheat" ---- */

bool texts_set_cheat(struct reading *reading, struct setting setting)
{
    static const char *const keys[CODE_COUNT] = {
        [CODE_GOD] = "God mode",
        [CODE_ARSENAL] = "Ammo",
        [CODE_ARSENAL_AND_KEYS] = "Ammo & Keys",
        [CODE_GHOST] = "No Clipping 1",
        [CODE_SEQUEL_GHOST] = "No Clipping 2",
        [CODE_CHAINSAW] = "Chainsaw",
        [CODE_POWERS] = "BEHOLD menu",
        [CODE_INVULNERABILITY] = "Invincibility",
        [CODE_BERSERK] = "Berserk",
        [CODE_INVISIBILITY] = "Invisibility",
        [CODE_SUIT] = "Radiation Suit",
        [CODE_AREA_MAP] = "Auto-map",
        [CODE_VISOR] = "Lite-amp Goggles",
        [CODE_MAP] = "Map cheat",
        [CODE_POSITION] = "Player Position",
        [CODE_LEVEL] = "Level Warp",
        [CODE_MUSIC] = "Change music",
    };
    for (int code = 0; code < CODE_COUNT; code++) {
        if (!word_is(setting.key, keys[code]))
            continue;
        /* DeHackEd ends a word that is shorter than the original with a byte of 255. */
        word_copy(reading_cut(&setting.value, "\xff"), reading->patched->cheat_codes.words[code],
                  CODE_SIZE);
        return true;
    }
    return reading_pass_over(reading, setting.key);
}
