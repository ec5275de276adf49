#include "world/polygon/recognise.h"

#include "base/scanner.h"
#include "world/polygon/world.h"

static bool next_word(struct scanner *scanner, struct word *word)
{
    return scanner_seek_word(scanner) && scanner_word(scanner, word);
}

static int skip_numbers(struct scanner *scanner, struct word *after)
{
    struct decimal value;
    for (int count = 0;; count++) {
        if (!next_word(scanner, after))
            *after = (struct word){"", 0, false};
        if (!word_to_decimal(*after, &value))
            return count;
    }
}

/* It opens with an entity, or as in 1995 with a count, a texture, six numbers and a corner. */
bool polygon_is_brush_map(struct bytes start)
{
    enum { LONG_COMMENT = 4000, PRISM_NUMBERS = 6 };
    struct scanner scanner;
    struct error ignored;
    struct word word;
    if (!scanner_open(&scanner, "", start, &ignored))
        return false;
    if (!scanner_seek_word(&scanner))
        return start.size > LONG_COMMENT;
    if (*scanner.next == '{')
        return true;
    if (skip_numbers(&scanner, &word) != 1)
        return false;
    return skip_numbers(&scanner, &word) == PRISM_NUMBERS && word.text[0] == '(';
}

/* It opens with numbers, but not with a line of them that could be meant for a wall list. */
bool polygon_is_triangle_map(struct bytes start)
{
    enum { HEADER_NUMBERS = 2, WITH_A_TRIANGLE = 20 };
    struct scanner scanner;
    struct error ignored;
    struct word word;
    if (!scanner_open(&scanner, "", start, &ignored) || !scanner_seek_word(&scanner))
        return false;
    int first_line = scanner_words_left_in_line(&scanner);
    return (first_line <= HEADER_NUMBERS || first_line >= WITH_A_TRIANGLE) &&
           skip_numbers(&scanner, &word) > HEADER_NUMBERS;
}

bool polygon_check_map_text(const char *path, char *details, size_t size, struct error *error)
{
    (void)details, (void)size;
    return error_set(error,
                     "%s: this map must be compiled first: run `sector0 compile` on it, and copy "
                     "the .world file here",
                     path);
}

bool polygon_check_world(const char *path, char *details, size_t size, struct error *error)
{
    struct polygon_world *world = polygon_world_load(path, error);
    if (!world)
        return false;
    text_format(details, size, "%d faces, %d cells, %d textures, %d entities", world->face_count,
                world->cell_count, world->texture_count, world->entity_count);
    polygon_world_destroy(world);
    return true;
}
