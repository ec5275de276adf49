/* An array that grows. A zeroed LIST is empty; growing may move its items.
 *
 *     LIST(struct wall) walls = {0};
 *     struct wall *wall = LIST_ADD(&walls);
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        int count, capacity;                                                                       \
    }

/* Makes room for `more` items past the count. False if memory runs out. */
#define LIST_RESERVE(list, more)                                                                   \
    ((list)->capacity - (list)->count >= (more) ||                                                 \
     list_grow(&(list)->items, &(list)->capacity, (list)->count, more, sizeof *(list)->items))

/* A new last item, not initialised, or NULL if memory runs out. */
#define LIST_ADD(list) (LIST_RESERVE(list, 1) ? &(list)->items[(list)->count++] : NULL)

#define LIST_RELEASE(list)                                                                         \
    (list_free((list)->items), (list)->items = NULL, (list)->count = (list)->capacity = 0)

bool list_grow(void *items_field, int *capacity, int count, int more, size_t size);
void list_free(void *items);
