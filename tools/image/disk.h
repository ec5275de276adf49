/* Lays out a bootable disk; docs/boot.md has the picture. The same contents give the same bytes. */
#pragma once

#include "tools/image/contents.h"

/* Fills an empty file, whose descriptor must stay open across exec. */
bool image_disk_write(const struct image_contents *contents, int descriptor, struct error *error);
