#include "game/console/words.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool ends_line(const char *at)
{
    return *at == '\0' || *at == '\n' || *at == '\r';
}

static bool is_blank(const char *at)
{
    return (unsigned char)*at <= ' ' && !ends_line(at);
}

static bool starts_comment(const char *at)
{
    return at[0] == '/' && at[1] == '/';
}

static bool ends_command(const char *at)
{
    return ends_line(at) || *at == ';' || starts_comment(at);
}

struct word {
    const char *start;
    int length;
    bool unclosed;
};

/* False at the end of the command. */
static bool take_word(struct script *script, struct word *word)
{
    const char *at = script->next;
    while (is_blank(at))
        at++;
    script->next = at;
    if (ends_command(at))
        return false;

    bool quoted = *at == '"';
    const char *start = at += quoted;
    while (quoted ? *at != '"' && !ends_line(at) : !is_blank(at) && !ends_command(at))
        at++;
    *word = (struct word){start, (int)(at - start), .unclosed = quoted && *at != '"'};
    script->next = at + (quoted && !word->unclosed);
    return true;
}

static void skip_line(struct script *script)
{
    while (!ends_line(script->next))
        script->next++;
}

/* Other programs' configs have such comments. Later in a command, # is a character like any other.
 */
static void skip_hash_comment(struct script *script)
{
    while (is_blank(script->next))
        script->next++;
    if (*script->next == '#')
        skip_line(script);
}

static void take_ending(struct script *script)
{
    if (starts_comment(script->next))
        skip_line(script);
    const char *at = script->next;
    if (at[0] == '\r' && at[1] == '\n')
        at++;
    script->line += *at == '\n' || *at == '\r';
    script->next = at + (*at != '\0');
}

struct script script_start(const char *text)
{
    bool marked = text_starts_with(text, BYTE_ORDER_MARK);
    return (struct script){text + (marked ? sizeof BYTE_ORDER_MARK - 1 : 0), 1};
}

bool script_next(struct script *script, struct words *words, struct error *error)
{
    bool sound = true;
    int used = 0;
    words->count = 0;
    skip_hash_comment(script);
    for (struct word word; take_word(script, &word);) {
        if (!sound)
            continue;
        if (word.unclosed) {
            sound = error_set(error, "\"%.*s: the quote is not closed", word.length, word.start);
        } else if (words->count == WORDS_MOST || word.length >= WORDS_SIZE - used) {
            sound = error_set(error, "%.20s: a command may have %d words and %d characters",
                              words->count ? words->list[0] : word.start, WORDS_MOST, WORDS_SIZE);
        } else {
            words->list[words->count++] = memcpy(words->storage + used, word.start, word.length);
            used += word.length;
            words->storage[used++] = '\0';
        }
    }
    take_ending(script);
    return sound;
}

bool words_is_plain(const char *text)
{
    const char *end = text;
    while (!is_blank(end) && !ends_command(end))
        end++;
    return end > text && *end == '\0' && text[0] != '"';
}
