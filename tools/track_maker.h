/* Turns WAV, Ogg, FLAC and MP3 files into background tracks (audio/track.h), through sox. */
#pragma once

#include "base/error.h"

/* Judges by the file's first bytes. False too if it cannot be read. */
bool track_maker_takes(const char *path);

/* Writes the track to an empty file, whose descriptor must stay open across exec. */
bool track_maker_convert(const char *path, int output, struct error *error);

/* Converts it to nowhere, and says in a line what it is. */
bool track_maker_check(const char *path, char *summary, size_t size, struct error *error);
