; The kernel's header and its first instructions: segments and a stack of its own, then C.

%include "boot_info.inc"

CODE_SELECTOR equ 8
DATA_SELECTOR equ 16
STACK_SIZE    equ 256 * 1024

extern kernel_main, kernel_file_size, kernel_memory_size
global kernel_entry, kernel_stack_bottom

global kernel_address, kernel_memory_limit      ; for linker.ld
kernel_address      equ KERNEL_ADDRESS
kernel_memory_limit equ KERNEL_MEMORY_LIMIT

section .header progbits alloc exec nowrite align=4
    dd KERNEL_MAGIC, BOOT_PROTOCOL_VERSION, kernel_entry, kernel_file_size, kernel_memory_size

section .text
; Flat 32-bit protected mode, interrupts off, no stack.
;   ebx  the boot_info
kernel_entry:
    lgdt [gdt_register]
    jmp CODE_SELECTOR:.reloaded
.reloaded:
    mov eax, DATA_SELECTOR
    mov ds, ax
    mov es, ax
    mov fs, ax
    mov gs, ax
    mov ss, ax
    mov esp, stack_top - 12                     ; a multiple of 16 at the call, as the ABI wants
    xor ebp, ebp                                ; where a debugger's backtrace ends
    push ebx
    call kernel_main                            ; never returns

section .data align=8
; Intel SDM volume 3, section 3.4.5. Both segments start at 0 and span 4 GiB.
gdt:
    dq 0
    dq 0x00cf9b000000ffff                       ; CODE_SELECTOR
    dq 0x00cf93000000ffff                       ; DATA_SELECTOR
gdt_register:
    dw gdt_register - gdt - 1
    dd gdt

section .bss align=16
kernel_stack_bottom:
    resb STACK_SIZE
stack_top:
