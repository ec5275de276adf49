/* Demos as files that people hand in, beside the formats of world/content.h. */
#pragma once

#include "world/content.h"

/* Whether the file is a demo, or is of no other format and is named like one. */
bool demo_file_is(const char *path);

/* As content_check. */
bool demo_file_check(const char *path, char summary[CONTENT_SUMMARY_SIZE], struct error *error);

/* A demo does not say which game it is of. Only an episode past the first rules out DOOM II. */
bool demo_file_needs_episodes(const char *path);
