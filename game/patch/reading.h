/* What the parts of the patch reader share. reading.c cuts a patch into sections and lines;
 * figures.c, mnemonics.c and texts.c know what the lines of each section mean.
 *
 * Functions that return bool give false once they have set the reading's error. */
#pragma once

#include "base/scanner.h"
#include "game/patch/patch.h"
#include "world/wad/wad.h"

struct reading {
    struct patched *patched;
    struct wad *wad; /* takes the new names of lumps; may be NULL */
    struct error *error;
    int changes;

    /* ---- Within one patch ---- */
    struct scanner scanner;
    const struct section *section; /* NULL before the first */
    int item;                      /* the thing, frame or the like that it is about, from 0 */
    int remarks;
};

/* "key = value", without the blanks round either. A line with no "=" is all key. */
struct setting {
    struct word key, value;
};

/* ---- reading.c ---- */

bool reading_apply(struct reading *reading, const char *place, struct bytes text);

/* Logs that a line is passed over, and returns true. */
bool reading_pass_over(struct reading *reading, struct word line);

/* Cuts the first word, as parted by any of these characters, off a text. Empty at its end. */
struct word reading_cut(struct word *text, const char *separators);

/* In decimal or hexadecimal, modulo 2^32. What follows a blank is ignored. */
bool reading_number(struct reading *reading, struct word text, int *value);

/* The same for one of `count` items, called `what`, that the patch numbers from `first`. */
bool reading_index(struct reading *reading, struct word text, const char *what, int first,
                   int count, int *index);

/* ---- figures.c ---- */

bool figures_set_thing(struct reading *reading, struct setting setting);
bool figures_set_frame(struct reading *reading, struct setting setting);
bool figures_set_pointer(struct reading *reading, struct setting setting);
bool figures_set_sound(struct reading *reading, struct setting setting);
bool figures_set_ammo(struct reading *reading, struct setting setting);
bool figures_set_weapon(struct reading *reading, struct setting setting);
bool figures_set_tuning(struct reading *reading, struct setting setting);
bool figures_set_par(struct reading *reading, struct setting setting);

/* ---- mnemonics.c ---- */

/* Numbers or names, such as SOLID+SHOOTABLE. */
bool mnemonics_read_flags(struct reading *reading, struct word text, int *flags);
bool mnemonics_set_action(struct reading *reading, struct setting setting);

/* ---- texts.c ---- */

/* The body of a "Text" section, which starts where the scanner is. */
bool texts_replace_quoted(struct reading *reading, int old_length, int new_length);

bool texts_set_string(struct reading *reading, struct setting setting);
bool texts_set_cheat(struct reading *reading, struct setting setting);
bool texts_rename_sprite(struct reading *reading, struct setting setting);
bool texts_rename_sound(struct reading *reading, struct setting setting);
bool texts_rename_music(struct reading *reading, struct setting setting);

/* ---- quotations.c ---- */

/* The phrase that stands for one of DOOM's own texts, or PHRASE_NONE. */
enum phrase quotations_find(const char *text);

/* ---- For all ---- */

/* For a "%.*s" in a message. */
#define QUOTE(word) int_min((word).length, 40), (word).text
