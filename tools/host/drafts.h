/* How a command writes without ever costing the user a file. Each output is first a draft beside
 * its place. When the command has succeeded they all take their places; otherwise none does.
 *
 * No draft replaces a file that the command has read, a DOOM WAD, or anything but an ordinary file.
 * A link stays a link: it is its target that is replaced. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "world/content.h"

/* Begins a command. Without this, as in tests of the game, platform_write publishes at once. */
void drafts_hold(void);
bool drafts_are_held(void);
bool drafts_publish(struct error *error);

/* Marks the open file as an input. platform_open does this. */
void drafts_spare(int descriptor);

/* What kind of file is at an output's place, without marking it so. Unknown if there is none. */
enum content_kind drafts_kind_at(const char *path);

/* Returns a descriptor for the caller to fill and close, or -1. It stays open across exec. */
int draft_open(const char *path, struct error *error);

/* The same as a stream, for an output that may also be a pipe or a device such as /dev/null. */
FILE *draft_open_stream(const char *path, struct error *error);

/* Gives up the draft that was opened last. */
void draft_withdraw(void);
