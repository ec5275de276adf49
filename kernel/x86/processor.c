/* Follows the Intel SDM: volume 3, sections 2.5 (control registers) and 9.2 (the FPU), and volume
 * 1, section 13.3 (XSAVE). A 386 or an early 486 has neither CPUID nor CR4. */
#include "kernel/x86/processor.h"

#include <cpuid.h>
#include <stdbool.h>
#include <stdint.h>

#include "kernel/runtime/memory.h"

enum { CR0_MONITOR_FPU = 1 << 1, CR0_NO_FPU = 1 << 2, CR0_TASK_SWITCHED = 1 << 3 };
enum { CR4_SSE = 1 << 9, CR4_SSE_EXCEPTIONS = 1 << 10, CR4_XSAVE = 1 << 18 };
enum { STATE_UP_TO_AVX = 0x07, STATE_UP_TO_AVX512 = 0xe7 };
enum { LEAF_FEATURES = 1, LEAF_XSAVE = 0x0d, MXCSR_DEFAULT = 0x1f80 };

static void change_cr0(uint32_t clear, uint32_t set)
{
    uint32_t value;
    __asm__ volatile("mov %%cr0, %0" : "=r"(value));
    __asm__ volatile("mov %0, %%cr0" : : "r"((value & ~clear) | set));
}

static void set_in_cr4(uint32_t bits)
{
    uint32_t value;
    __asm__ volatile("mov %%cr4, %0" : "=r"(value));
    __asm__ volatile("mov %0, %%cr4" : : "r"(value | bits));
}

static bool start_fpu(void)
{
    change_cr0(CR0_MONITOR_FPU | CR0_NO_FPU | CR0_TASK_SWITCHED, 0);
    uint16_t status = UINT16_MAX; /* stays so unless an FPU answers */
    __asm__ volatile("fninit; fnstsw %0" : "+m"(status));
    bool present = (uint8_t)status == 0;
    change_cr0(0, present ? CR0_MONITOR_FPU : CR0_NO_FPU);
    return present;
}

static const char *start_avx(void)
{
    unsigned offered, ebx, ecx, edx;
    __cpuid_count(LEAF_XSAVE, 0, offered, ebx, ecx, edx);
    bool wide = (offered & STATE_UP_TO_AVX512) == STATE_UP_TO_AVX512;
    set_in_cr4(CR4_XSAVE);
    __asm__ volatile("xsetbv" : : "c"(0), "d"(0), "a"(wide ? STATE_UP_TO_AVX512 : STATE_UP_TO_AVX));
    return wide ? "AVX-512" : "AVX";
}

const char *processor_start(void)
{
    if (!start_fpu())
        return "no FPU";
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(LEAF_FEATURES, &eax, &ebx, &ecx, &edx) || !(edx & bit_SSE))
        return "FPU";
    set_in_cr4(CR4_SSE | CR4_SSE_EXCEPTIONS);
    __asm__ volatile("ldmxcsr %0" : : "m"((uint32_t){MXCSR_DEFAULT}));
    memory_use_sse();
    return ecx & bit_XSAVE && ecx & bit_AVX ? start_avx() : "SSE";
}
