/* Follows the Intel SDM volume 3, chapter 6, "Interrupt and Exception Handling". */
#include "kernel/x86/interrupts.h"

#include "base/boot_info.h"
#include "base/error.h"
#include "drivers/pic.h"
#include "kernel/x86/apic.h"

enum { VECTORS = 256, EXCEPTIONS = 32, FIRST_IRQ_VECTOR = BIOS_IRQ_VECTOR };
enum { PRESENT_INTERRUPT_GATE = 0x8e00, STACK_CANARY = 0x57ac6e0d };

struct gate {
    uint16_t offset_low, selector, kind, offset_high;
};

/* What vectors.asm pushes, and before it the processor. */
struct interrupt_frame {
    uint32_t edi, esi, ebp, unused, ebx, edx, ecx, eax;
    uint32_t vector, error_code;
    uint32_t eip, cs, eflags;
};

extern const uint32_t interrupt_stubs[VECTORS];
extern uint32_t kernel_stack_bottom;
void interrupt_dispatch(const struct interrupt_frame *frame);

static _Alignas(8) struct gate gates[VECTORS];
static void (*handlers[PIC_IRQS])(void);

static const char *const exception_names[EXCEPTIONS] = {
    [0] = "division by zero or overflow",
    [1] = "debug trap",
    [2] = "non-maskable interrupt",
    [3] = "breakpoint",
    [4] = "overflow",
    [5] = "bound exceeded",
    [6] = "invalid instruction",
    [7] = "this processor has no FPU",
    [8] = "double fault",
    [10] = "invalid task state",
    [11] = "segment not present",
    [12] = "stack fault",
    [13] = "general protection fault",
    [14] = "page fault",
    [16] = "FPU error",
    [17] = "misaligned access",
    [18] = "machine check",
    [19] = "SIMD error",
};

void interrupts_start(void)
{
    uint16_t code_selector;
    __asm__("mov %%cs, %0" : "=r"(code_selector));
    for (int i = 0; i < VECTORS; i++)
        gates[i] = (struct gate){(uint16_t)interrupt_stubs[i], code_selector,
                                 PRESENT_INTERRUPT_GATE, (uint16_t)(interrupt_stubs[i] >> 16)};
    struct __attribute__((packed)) {
        uint16_t limit;
        const struct gate *gates;
    } table = {sizeof gates - 1, gates};
    __asm__ volatile("lidt %0" : : "m"(table) : "memory");

    kernel_stack_bottom = STACK_CANARY;
    pic_start(FIRST_IRQ_VECTOR, FIRST_IRQ_VECTOR + PIC_IRQS_PER_CHIP);
}

void interrupts_attach(int irq, void (*handler)(void))
{
    handlers[irq] = handler;
    pic_set_mask((uint16_t)(pic_mask() & ~(1 << irq)));
}

void interrupts_reset_processor(void)
{
    static const uint16_t no_table[3];
    __asm__ volatile("lidt %0; int3" : : "m"(no_table));
}

static _Noreturn void report_exception(const struct interrupt_frame *frame)
{
    const char *name = exception_names[frame->vector];
    panic("%s (exception %u, code %x) at %08x\n"
          "eax %08x  ebx %08x  ecx %08x\n"
          "edx %08x  esi %08x  edi %08x\n"
          "ebp %08x  esp %08x  flags %06x",
          name ? name : "unknown fault", frame->vector, frame->error_code, frame->eip, frame->eax,
          frame->ebx, frame->ecx, frame->edx, frame->esi, frame->edi, frame->ebp,
          (uint32_t)(uintptr_t)(frame + 1), frame->eflags);
}

void interrupt_dispatch(const struct interrupt_frame *frame)
{
    if (frame->vector < EXCEPTIONS)
        report_exception(frame);
    /* There is no guard page; the clock brings us here often enough instead. */
    if (kernel_stack_bottom != STACK_CANARY)
        panic("the stack overflowed before %08x", frame->eip);

    /* Beyond the PICs' vectors is the APIC's alarm, or something that the firmware left armed. */
    int irq = (int)frame->vector - FIRST_IRQ_VECTOR;
    if (irq >= PIC_IRQS)
        apic_acknowledge(frame->vector);
    else if (pic_acknowledge(irq) && handlers[irq])
        handlers[irq]();
}
