/* kernel/runtime, which this program links in place of the C library's routines and libgcc's. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernel/runtime/memory.h"
#include "tests/support/dice.h"

enum { AREA = 1024, LONGEST = 400, MOST_ITEMS = 700 };

static void check_moves_and_fills(struct dice *dice)
{
    static uint8_t area[AREA], before[AREA];
    for (int trial = 0; trial < 20 * LONGEST; trial++) {
        int size = trial % LONGEST, to = dice_between(dice, 0, 500),
            from = dice_between(dice, 0, 500);
        for (int i = 0; i < AREA; i++)
            area[i] = before[i] = (uint8_t)dice_roll(dice);
        void *moved = memmove(area + to, area + from, size);
        for (int i = 0; i < AREA; i++)
            assert(area[i] == before[i >= to && i < to + size ? i - to + from : i]);
        void *filled = memset(area + to, from, size);
        for (int i = 0; i < AREA; i++)
            assert(area[i] == (i >= to && i < to + size ? (uint8_t)from : before[i]));
        assert(moved == area + to && filled == moved);
    }
}

static uint64_t any_width(struct dice *dice)
{
    uint64_t bits = dice_roll(dice) % 8 ? (uint64_t)dice_roll(dice) << 32 | dice_roll(dice) : ~0ull;
    return bits >> dice_between(dice, 0, 63);
}

static void check_division(struct dice *dice)
{
    for (int trial = 0; trial < 1000000; trial++) {
        volatile uint64_t a = any_width(dice), b = any_width(dice);
        if (b == 0)
            continue;
        uint64_t product;
        assert(!__builtin_mul_overflow(a / b, b, &product));
        assert(product <= a && a - product < b && a - product == a % b);
        volatile int64_t c = (int64_t)(a >> 1), d = (int64_t)(b >> 1 | 1), minus_c = -c,
                         minus_d = -d;
        int64_t quotient = (int64_t)((uint64_t)c / (uint64_t)d);
        assert(minus_c / d == -quotient && c / minus_d == -quotient &&
               minus_c / minus_d == quotient);
        assert(minus_c % d == quotient * d - c);
    }
}

struct item {
    uint16_t key, place, spare; /* six bytes: a word and a tail */
};

static int by_key(const void *a, const void *b)
{
    return ((const struct item *)a)->key - ((const struct item *)b)->key;
}

static void check_sort_is_stable(struct dice *dice)
{
    static struct item items[MOST_ITEMS];
    for (int count = 0; count < MOST_ITEMS; count++) {
        for (int i = 0; i < count; i++)
            items[i] = (struct item){dice_between(dice, 0, count % 90), i, i};
        qsort(items, count, sizeof *items, by_key);
        for (int i = 1; i < count; i++) {
            int order = by_key(&items[i - 1], &items[i]);
            assert(order < 0 || (order == 0 && items[i - 1].place < items[i].place));
            assert(items[i].spare == items[i].place);
        }
    }
}

static void check_strings(void)
{
    char text[12];
    strcat(strcpy(text, "a/b"), "/cd");
    assert(strlen(text) == 6 && strchr(text, '/') == text + 1 && strrchr(text, '/') == text + 3);
    assert(strchr(text, '\0') == text + 6 && !strchr(text, 'x') && !memchr(text, 'd', 5));
    assert(strspn(text, "ab/") == 4 && strcspn(text, "dc") == 4 && strpbrk(text, "cb") == text + 2);
    assert(strstr(text, "/c") == text + 3 && !strstr(text, "cde"));
    assert(strcmp("a", "\xe9") < 0 && strncmp("abc", "abd", 2) == 0 && memcmp("b", "a", 1) > 0);
    strncpy(text, "x", 4);
    assert(memcmp(text, "x\0\0\0cd", 7) == 0);
}

int main(void)
{
    struct dice dice = {5};
    check_moves_and_fills(&dice);
    memory_use_sse();
    check_moves_and_fills(&dice);
    check_division(&dice);
    check_sort_is_stable(&dice);
    check_strings();
    puts("the runtime agrees");
    return 0;
}
