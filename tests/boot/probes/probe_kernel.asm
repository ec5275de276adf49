; Stands in for the kernel, so that test_loaders.py can inspect what a loader left in memory. It
; notes the registers it was entered with, uses the BIOS gate if there is one, and says "probed".

%include "boot_info.inc"

org KERNEL_ADDRESS
bits 32

FILE_SIZE   equ 1200 * 1024
BSS_SIZE    equ 0x4000
COM1        equ 0x3f8

    dd KERNEL_MAGIC, BOOT_PROTOCOL_VERSION, start, FILE_SIZE, FILE_SIZE + BSS_SIZE

    times 32 - ($ - $$) db 0
noted_info:     dd 0
noted_cr0:      dd 0
noted_flags:    dd 0
read_status:    dd -1
registers:      times bios_registers_size db 0
    times 512 - ($ - $$) db 0
stack_top:

start:
    mov esp, stack_top
    mov [noted_info], ebx
    mov eax, cr0
    mov [noted_cr0], eax
    pushfd
    pop dword [noted_flags]
    cmp dword [ebx + boot_info.bios.call], 0
    je .report

    push BIOS_BUFFER_SECTORS
    push 3
    call [ebx + boot_info.bios.read]
    mov [read_status], eax
    mov byte [registers + 29], 0x0f     ; AH: what is the video mode?
    push registers
    push 0x10
    call [ebx + boot_info.bios.call]
.report:
    mov dx, COM1
    mov esi, message
    mov ecx, message.end - message
    rep outsb
.halt:
    hlt
    jmp .halt

message: db "probed", 10
.end:
    times 1024 - ($ - $$) db 0          ; the test appends the rest of FILE_SIZE
