/* Which drawers this processor can run (Intel SDM volume 1, sections 14.3 and 15.2). The functions
 * of <cpuid.h> first try to flip EFLAGS.ID, so they are safe where there is no CPUID. */
#include "render/cpu.h"

#include <cpuid.h>
#include <stdint.h>

/* Bits of XCR0: the registers that the system has switched on. */
enum { STATE_YMM = 0x06, STATE_ZMM = 0xe6 };

struct cpuid_leaf {
    unsigned eax, ebx, ecx, edx;
};

/* All zeros if the processor has no such leaf. */
static struct cpuid_leaf read_leaf(unsigned number)
{
    struct cpuid_leaf leaf = {0};
    __get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
    return leaf;
}

static uint32_t enabled_state(void)
{
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}

static bool has_all(uint32_t bits, uint32_t wanted)
{
    return (bits & wanted) == wanted;
}

enum cpu_level cpu_highest(void)
{
    struct cpuid_leaf basic = read_leaf(1), extended = read_leaf(7);
    if (!has_all(basic.edx, bit_FXSAVE | bit_SSE2))
        return CPU_I386;
    if (!has_all(basic.ecx, bit_SSSE3))
        return CPU_SSE2;
    if (!has_all(basic.ecx, bit_OSXSAVE | bit_AVX) || !has_all(extended.ebx, bit_AVX2) ||
        !has_all(enabled_state(), STATE_YMM))
        return CPU_SSSE3;
    if (!has_all(extended.ebx, bit_AVX512F | bit_AVX512BW | bit_AVX512VL) ||
        !has_all(extended.ecx, bit_AVX512VBMI) || !has_all(enabled_state(), STATE_ZMM))
        return CPU_AVX2;
    return CPU_AVX512;
}
