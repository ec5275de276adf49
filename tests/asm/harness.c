/* Runs the cases of harness.h. Each buffer of a trial has a slot of its own between two pages that
 * cannot be touched, so it has the same address for the routine as for its twin. */
#include "tests/asm/harness.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/platform.h"

enum { SEEDS = 2000, ARGUMENTS = 8, SLOTS = 8, SLOT_SIZE = 16 << 20, PAGE = 4096, MARGIN = 256 };
enum { TIMING_ROUNDS = 25, ROUND_MICROSECONDS = 200 };

enum role { INPUT, OUTPUT, SCRATCH };

struct slot {
    uint8_t *memory;
    enum role role;
    size_t size;
    uint8_t *buffer;
    uint8_t *first, *last;    /* the buffer with its margins */
    uint8_t *before, *wanted; /* copies of that: before the call, and after the twin's */
};

struct run {
    struct trial trial;
    const char *name;
    int seed;
    struct slot slots[SLOTS];
    int slots_used;
    trial_routine *routine; /* the last one called */
    double nanoseconds;
};

uint32_t checked_call(trial_routine *routine, const uint32_t *arguments, uint32_t *damage);

static struct run run; /* where the signal handler finds it */

PRINTF_LIKE(1) static _Noreturn void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s, %s, seed %d: ", run.name, cpu_name(run.trial.level), run.seed);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _Exit(EXIT_FAILURE);
}

static void on_fault(int number, siginfo_t *info, void *context)
{
    (void)context;
    fail("%s at %p", strsignal(number), info->si_addr);
}

/* ---- Buffers ---- */

static uint8_t *map_slot(void)
{
    uint8_t *all = mmap(NULL, SLOT_SIZE + 2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (all == MAP_FAILED || mprotect(all + PAGE, SLOT_SIZE, PROT_READ | PROT_WRITE) != 0)
        fail("out of memory");
    return all + PAGE;
}

static void fill_at_random(struct dice *dice, uint8_t *bytes, size_t size)
{
    uint32_t word = dice_roll(dice) | 1;
    for (size_t i = 0; i < size; i++) {
        word = word * 1664525 + 1013904223;
        bytes[i] = word >> 24;
    }
}

static void *take_buffer(struct trial *trial, enum role role, size_t size, size_t alignment)
{
    if (run.slots_used == SLOTS || size > SLOT_SIZE - 2 * PAGE)
        fail("too many buffers, or too large");
    struct slot *slot = &run.slots[run.slots_used++];
    if (!slot->memory)
        *slot = (struct slot){.memory = map_slot(), .before = map_slot(), .wanted = map_slot()};

    size_t gap = dice_roll(&trial->dice) >> 31 ? dice_between(&trial->dice, 0, MARGIN) : 0;
    bool at_end = dice_between(&trial->dice, 0, 3) != 0;
    size_t offset = (at_end ? SLOT_SIZE - size - gap : gap) / alignment * alignment;
    if (trial->timing)
        offset = run.slots_used * MARGIN;

    slot->role = role;
    slot->size = size;
    slot->buffer = slot->memory + offset;
    slot->first = slot->memory + int_max((int)offset - MARGIN, 0);
    slot->last = slot->memory + int_min(offset + size + MARGIN, SLOT_SIZE);
    fill_at_random(&trial->dice, slot->first, slot->last - slot->first);
    return slot->buffer;
}

void *trial_input(struct trial *trial, size_t size, size_t alignment)
{
    return take_buffer(trial, INPUT, size, alignment);
}

void *trial_output(struct trial *trial, size_t size, size_t alignment)
{
    return take_buffer(trial, OUTPUT, size, alignment);
}

void *trial_scratch(struct trial *trial, size_t size, size_t alignment)
{
    return take_buffer(trial, SCRATCH, size, alignment);
}

int trial_size(struct trial *trial, int low, int high, int typical)
{
    if (trial->timing)
        return typical;
    return low + (dice_between(&trial->dice, 0, high - low) >> dice_between(&trial->dice, 0, 2));
}

/* Compares from `first` to `last` with a copy of the slot. */
static void expect_same(const struct slot *slot, const uint8_t *first, const uint8_t *last,
                        const uint8_t *copy, const char *fault)
{
    copy += first - slot->first;
    if (memcmp(first, copy, last - first) == 0)
        return;
    while (*first == *copy)
        first++, copy++;
    fail("%s: buffer %td of %zu bytes has %02x at %td, not %02x", fault, slot - run.slots,
         slot->size, *first, first - slot->buffer, *copy);
}

static void expect_no_stray_write(const struct slot *slot)
{
    const uint8_t *end = slot->role == INPUT ? slot->buffer : slot->buffer + slot->size;
    expect_same(slot, slot->first, slot->buffer, slot->before, "stray write");
    expect_same(slot, end, slot->last, slot->before, "stray write");
}

/* ---- Calls ---- */

typedef void plain_call(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t,
                        uint32_t);

/* The best of many short rounds, which other programs are unlikely to have interrupted. */
static double time_call(trial_routine *routine, const uint32_t *a)
{
    double best = 1e18;
    for (int round = 0, calls = 1; round < TIMING_ROUNDS;) {
        uint64_t start = platform_microseconds();
        for (int i = 0; i < calls; i++)
            ((plain_call *)routine)(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
        double elapsed = (double)(platform_microseconds() - start);
        if (elapsed < ROUND_MICROSECONDS) {
            calls *= 2;
            continue;
        }
        if (elapsed * 1000 / calls < best)
            best = elapsed * 1000 / calls;
        round++;
    }
    return best;
}

uint32_t trial_call(struct trial *trial, trial_routine *routine, ...)
{
    static const char *const kept[] = {"ebx", "esi", "edi", "ebp", "esp", "the direction flag"};
    uint32_t arguments[ARGUMENTS], damage;
    va_list list;
    va_start(list, routine);
    for (int i = 0; i < ARGUMENTS; i++)
        arguments[i] = va_arg(list, uint32_t);
    va_end(list);

    for (struct slot *slot = run.slots; slot < run.slots + run.slots_used; slot++)
        memcpy(slot->before, slot->first, slot->last - slot->first);
    uint32_t result = checked_call(routine, arguments, &damage);
    if (damage)
        fail("%s is not preserved", kept[__builtin_ctz(damage)]);
    for (int i = 0; i < run.slots_used; i++)
        expect_no_stray_write(&run.slots[i]);

    run.routine = routine;
    if (trial->timing)
        run.nanoseconds += time_call(routine, arguments);
    return result;
}

/* ---- Cases ---- */

static void run_once(const struct harness_case *test, enum cpu_level level, int seed, bool timing)
{
    run.trial = (struct trial){level, {seed * 0x9e3779b97f4a7c15u}, timing};
    run.name = test->name;
    run.seed = seed;
    run.slots_used = 0;
    run.nanoseconds = 0;
    run.routine = NULL;
    test->run(&run.trial);
    if (!run.routine)
        fail("the case called nothing");
}

static void check_case(const struct harness_case *test)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        for (enum cpu_level level = CPU_PORTABLE; level <= cpu_highest(); level++) {
            run_once(test, level, seed, false);
            for (struct slot *slot = run.slots; slot < run.slots + run.slots_used; slot++) {
                if (slot->role == OUTPUT && level == CPU_PORTABLE)
                    memcpy(slot->wanted, slot->first, slot->last - slot->first);
                else if (slot->role == OUTPUT)
                    expect_same(slot, slot->first, slot->last, slot->wanted, "unlike its twin");
            }
        }
    }
    printf("%s: equal up to %s\n", test->name, cpu_name(cpu_highest()));
}

/* A level that only borrows the routine of the level below is left out. */
static void time_case(const struct harness_case *test)
{
    trial_routine *previous = NULL;
    printf("%-24s", test->name);
    for (enum cpu_level level = CPU_PORTABLE; level <= cpu_highest(); level++) {
        run_once(test, level, 1, true);
        if (run.routine != previous)
            printf("  %s %.1f ns", cpu_name(level), run.nanoseconds);
        previous = run.routine;
    }
    printf("\n");
}

int harness_main(int argc, char **argv, const struct harness_case *cases, int count)
{
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGILL, &action, NULL);

    bool timing = argc > 1 && strcmp(argv[1], "--time") == 0;
    const char *only = argc > 1 + timing ? argv[1 + timing] : NULL;
    int done = 0;
    for (int i = 0; i < count; i++) {
        if (!only || strcmp(only, cases[i].name) == 0) {
            (timing ? time_case : check_case)(&cases[i]);
            done++;
        }
    }
    if (done == 0)
        fprintf(stderr, "usage: %s [--time] [CASE]\n", argv[0]);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
