/* The heap, and the reading of the firmware's memory map that feeds it. */
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "kernel/heap.h"
#include "kernel/memory_map.h"

enum { REGION_SIZE = 1 << 18, SLOTS = 200 };

static void blocks_never_overlap_and_all_merge_again(void **state)
{
    (void)state;
    struct heap heap = {0};
    char *regions[] = {malloc(REGION_SIZE), malloc(REGION_SIZE)};
    heap_add_region(&heap, regions[0], REGION_SIZE);
    heap_add_region(&heap, regions[1] + 7, REGION_SIZE - 7);
    size_t whole = heap.free_bytes;

    struct dice dice = {1};
    uint8_t *blocks[SLOTS] = {0};
    int sizes[SLOTS] = {0}, refusals = 0;
    for (int turn = 0; turn < 20000; turn++) {
        int slot = dice_between(&dice, 0, SLOTS - 1);
        if (blocks[slot] && sizes[slot]) {
            assert_int_equal(blocks[slot][0], slot);
            assert_int_equal(memcmp(blocks[slot], blocks[slot] + 1, sizes[slot] - 1), 0);
        }
        heap_free(&heap, blocks[slot]);
        sizes[slot] = dice_between(&dice, 0, 1 << dice_between(&dice, 0, 16));
        blocks[slot] = heap_allocate(&heap, sizes[slot]);
        assert_int_equal((uintptr_t)blocks[slot] % HEAP_ALIGNMENT, 0);
        if (blocks[slot])
            memset(blocks[slot], slot, sizes[slot]);
        refusals += !blocks[slot];
    }
    assert_in_range(refusals, 1, 2000);

    for (int slot = 0; slot < SLOTS; slot++)
        heap_free(&heap, blocks[slot]);
    assert_int_equal(heap.free_bytes, whole);
    assert_null(heap_allocate(&heap, SIZE_MAX));
    assert_null(heap_allocate(&heap, REGION_SIZE));
    for (int i = 0; i < COUNT_OF(regions); i++)
        assert_non_null(heap_allocate(&heap, REGION_SIZE - 4 * HEAP_ALIGNMENT));
    free(regions[0]);
    free(regions[1]);
}

static void reserved_wins_and_usable_ranges_join(void **state)
{
    (void)state;
    static const struct boot_info boot = {
        .memory_count = 6,
        .memory =
            {
                {500, 300, BOOT_MEMORY_USABLE, 0},
                {600, 50, 4, 0},
                {0, 300, BOOT_MEMORY_USABLE, 0},
                {250, 100, BOOT_MEMORY_USABLE, 0},
                {200, 0, BOOT_MEMORY_RESERVED, 0},
                {700, UINT64_MAX, BOOT_MEMORY_RESERVED, 0},
            },
    };
    static const struct memory_run expected[] = {{100, 350}, {500, 600}, {650, 700}};
    struct memory_run run = {.end = 100};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        assert_true(memory_map_next(&boot, run.end, &run));
        assert_memory_equal(&run, &expected[i], sizeof run);
    }
    assert_false(memory_map_next(&boot, run.end, &run));
}

UNIT_TESTS(cmocka_unit_test(blocks_never_overlap_and_all_merge_again),
           cmocka_unit_test(reserved_wins_and_usable_ranges_join))
