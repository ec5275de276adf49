; Appended to the kernel as its new entry, to give it a framebuffer that no emulator has: above
; 4 GiB, with padded rows and red lowest. It lies where the kernel's zeroed memory begins, so it
; wipes itself out as it leaves. The test defines ORIGIN, ENTRY and the framebuffer's shape.

%include "boot_info.inc"

org ORIGIN
bits 32

LAST_STEPS equ 0x7000

start:
    lea edi, [ebx + boot_info.framebuffer.address]
    mov esi, framebuffer
    mov ecx, last_steps - framebuffer
    rep movsb
    mov edi, LAST_STEPS
    mov ecx, end - last_steps
    rep movsb
    mov edi, start
    mov ecx, end - start
    mov edx, LAST_STEPS
    jmp edx

framebuffer:
    dq ADDRESS
    dd WIDTH, HEIGHT, PITCH, 32, 0x0000ff, 0x00ff00, 0xff0000

last_steps:
    mov al, 0
    rep stosb
    mov edx, ENTRY
    jmp edx
end:
