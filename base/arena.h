/* Memory that is given back all at once. A zeroed struct is an empty arena. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct arena {
    struct arena_block *blocks;
    char *next;
    size_t left;
};

/* Zeroed and aligned to 16 bytes. NULL if memory runs out or the size overflows. */
void *arena_take(struct arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, type, count) ((type *)arena_take(arena, count, sizeof(type)))

/* A terminated copy of `length` characters, or NULL. */
char *arena_text(struct arena *arena, const char *text, size_t length);

/* Frees everything and leaves the arena empty. The struct may itself live in the arena. */
void arena_release(struct arena *arena);
