; From the firmware's mode to the kernel's (Intel SDM volume 3, section 10.8.5.4). Runs from a copy
; below 4 GiB, which the firmware maps to itself. Each kind of firmware has its own first half, which
; leaves for the second:
;   EBX = boot_info   ESI = the kernel's image   EDX = its size   EBP = entry   EDI = destination

CODE32      equ 0x08
DATA32      equ 0x10
CR0_PAGING  equ 31                      ; bit numbers
CR4_PCID    equ 17
MSR_EFER    equ 0xc0000080

global trampoline_start:data hidden, trampoline_end:data hidden

section .rodata
trampoline_start:
    cli
    cld

%if __?BITS?__ == 64
default rel
    mov ebx, edi                        ; the arguments come in EDI, ESI, EDX, ECX and R8D
    mov edi, r8d
    mov ebp, ecx

    ; The pointer and the far return go on the firmware's stack: this page may be read-only.
    lea rax, [gdt]
    push rax
    push word gdt_end - gdt - 1
    lgdt [rsp]
    add rsp, 10

    mov rax, cr4                        ; paging cannot be turned off while PCIDs are on
    btr eax, CR4_PCID
    mov cr4, rax

    lea rax, [.flat]
    push CODE32
    push rax
    retfq
%else
    mov ebx, [esp + 4]
    mov esi, [esp + 8]
    mov edx, [esp + 12]
    mov ebp, [esp + 16]
    mov edi, [esp + 20]

    call .here                          ; to learn where this copy is
.here:
    pop ecx
    lea eax, [ecx + gdt - .here]
    push eax
    push word gdt_end - gdt - 1
    lgdt [esp]
    add esp, 6

    lea eax, [ecx + .flat - .here]
    push CODE32
    push eax
    retf
%endif

bits 32
.flat:
    mov eax, DATA32
    mov ds, eax
    mov es, eax
    mov fs, eax
    mov gs, eax
    mov ss, eax

    mov eax, cr0
    btr eax, CR0_PAGING
    mov cr0, eax

    mov esp, edx                        ; there is no stack now, and WRMSR needs EDX
    xor eax, eax
%ifidn __?OUTPUT_FORMAT?__, elf64
    mov ecx, MSR_EFER
    xor edx, edx
    wrmsr
%endif
    mov cr4, eax                        ; PAE, five-level paging and the rest

    ; Only now is the destination free: it may have held the page tables or the stack.
    mov ecx, esp
    rep movsb
    jmp ebp

align 8
gdt:
    dq 0
    dq 0x00cf9b000000ffff               ; CODE32: 4 GiB from 0, already marked as accessed
    dq 0x00cf93000000ffff               ; DATA32
gdt_end:
trampoline_end:
