/* Turns a wall list into a level of sectors, so that it is drawn and walked as a WAD's is. */
#pragma once

#include "world/art.h"
#include "world/level.h"
#include "world/walls/wall_list.h"

/* The art that a list's walls show, from the BMP files beside `path`, in a palette to suit them. */
struct art *wall_art_load(const struct wall_list *list, const char *path, struct error *error);

/* `art` comes from wall_art_load. The start becomes the first player's placement, which has no
 * height: that of the eye is list->start.z. The level keeps no pointer into the list. */
struct level *wall_level_create(const struct wall_list *list, const char *path, struct art *art,
                                struct error *error);
