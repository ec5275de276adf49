/* Seeded views of a WAD's levels, for the renderer's tests. Anything that fails here panics. */
#pragma once

#include "render/sector/renderer.h"
#include "tests/support/dice.h"
#include "tests/support/freedoom.h"
#include "world/content.h"

struct content *tour_open(const char *path);
struct level *tour_level(struct content *content, int index);

/* Makes the canvas too. */
struct sector_renderer *tour_renderer(struct canvas *canvas, int width, int height,
                                      enum cpu_level cpu);
void tour_enter(struct sector_renderer *renderer, const struct level *level);

/* Stands a monster, some bright, fuzzy or recoloured, wherever the level places a thing. */
void tour_populate(struct level *level, struct dice *dice);

/* From somewhere inside a sector, between its floor and ceiling, in natural light. */
struct scene tour_view(const struct level *level, struct art *art, struct dice *dice);

/* The same, but often from where arithmetic is hardest (on a corner, along a wall, level with the
 * floor), with any light, and with a weapon. */
struct scene tour_awkward_view(const struct level *level, struct art *art, struct dice *dice);
