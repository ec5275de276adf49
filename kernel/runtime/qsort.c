/* qsort as a merge sort in place. It needs no memory, has no bad case, and keeps equal items in
 * their order as the host's does, so that both machines draw the same picture. */
#include <stdlib.h>

enum { SHORT_RUN = 8 };

struct sort {
    char *items;
    size_t size;
    int (*compare)(const void *, const void *);
};

static int order(const struct sort *sort, size_t a, size_t b)
{
    return sort->compare(sort->items + a * sort->size, sort->items + b * sort->size);
}

static void swap(const struct sort *sort, size_t a, size_t b)
{
    typedef unsigned __attribute__((may_alias, aligned(1))) word;
    char *one = sort->items + a * sort->size, *other = sort->items + b * sort->size;
    size_t left = sort->size;
    for (; left >= sizeof(word); left -= sizeof(word), one += sizeof(word), other += sizeof(word)) {
        word kept = *(word *)one;
        *(word *)one = *(word *)other;
        *(word *)other = kept;
    }
    while (left-- > 0) {
        char kept = one[left];
        one[left] = other[left];
        other[left] = kept;
    }
}

static void reverse(const struct sort *sort, size_t start, size_t end)
{
    while (start + 1 < end)
        swap(sort, start++, --end);
}

/* The first item whose order against the pivot is more than `threshold`, or the end. */
static size_t first_above(const struct sort *sort, size_t start, size_t end, size_t pivot,
                          int threshold)
{
    while (start < end) {
        size_t middle = start + (end - start) / 2;
        if (order(sort, middle, pivot) > threshold)
            end = middle;
        else
            start = middle + 1;
    }
    return start;
}

/* Halves the longer run, cuts the other where that item belongs, and exchanges the two inner
 * pieces. That leaves two smaller merges, so the recursion's depth is logarithmic. */
static void merge(const struct sort *sort, size_t start, size_t middle, size_t end)
{
    if (start == middle || middle == end || order(sort, middle - 1, middle) <= 0)
        return;
    size_t left, right;
    if (middle - start >= end - middle) {
        left = start + (middle - start) / 2;
        right = first_above(sort, middle, end, left, -1);
    } else {
        right = middle + (end - middle) / 2;
        left = first_above(sort, start, middle, right, 0);
    }
    reverse(sort, left, middle);
    reverse(sort, middle, right);
    reverse(sort, left, right);
    size_t meeting = left + (right - middle);
    merge(sort, start, left, meeting);
    merge(sort, meeting, right, end);
}

static void sort_range(const struct sort *sort, size_t start, size_t end)
{
    if (end - start > SHORT_RUN) {
        size_t middle = start + (end - start) / 2;
        sort_range(sort, start, middle);
        sort_range(sort, middle, end);
        merge(sort, start, middle, end);
        return;
    }
    for (size_t next = start + 1; next < end; next++)
        for (size_t i = next; i > start && order(sort, i - 1, i) > 0; i--)
            swap(sort, i - 1, i);
}

void qsort(void *base, size_t nmemb, size_t size, int (*compar)(const void *, const void *))
{
    sort_range(&(struct sort){base, size, compar}, 0, nmemb);
}
