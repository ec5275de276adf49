; What a BIOS loads from a CD (El Torito 1.0, no emulation). The second stage follows in the same
; file, and so lands in its place. `sector0 image` fills in where the volume starts.

%include "boot/bios/common.inc"

org BOOT_SECTOR
bits 16

    jmp 0:start                         ; some BIOSes come in at 7C0h:0
start:
    xor ax, ax
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov sp, REAL_STACK
    sti
    cld
    mov ebp, [volume_start]
    mov dh, FROM_CD
    jmp STAGE2

    times CD_START_SIZE - 4 - ($ - $$) db 0
volume_start:
    dd 0

%if BOOT_SECTOR + CD_START_SIZE != STAGE2
%error "the second stage would not land in its place"
%endif
