/* Writes a file so that a cut in power at any moment leaves the old contents or the new, whole, on
 * a volume with nothing to repair.
 *
 * Allocating a cluster takes three writes, to two tables and a folder, and between any two of them
 * the volume is damaged. So the folder holds spare files, allocated beforehand, and:
 *
 *   1. the contents go into the smallest spare that holds them;
 *   2. one sector of the folder gives that spare the file's name;
 *   3. one sector of the folder turns the old file into a spare.
 *
 * Steps 2 and 3 are one write if both lie in the same sector. Otherwise two whole files share a
 * long name for a moment, though never a short one; should the power fail then, the next write
 * tidies up. A file's size must reach into its last cluster, so newlines are added as needed.
 *
 * Only when no spare will do is a new one made first, at the risk told in fat_allocate.h. */
#pragma once

#include "base/reader.h"
#include "drivers/disk/disk.h"

/* `path` is as for fat_find. Nothing that was read from the disk earlier is relied on. */
bool fat_replace(struct disk *disk, const char *path, struct bytes contents, struct error *error);
