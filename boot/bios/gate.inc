; The way between protected mode and real mode (Intel SDM volume 3, section 10.9), and the
; functions on top of it that base/boot_info.h offers to the kernel. The loader uses them too.

CODE32  equ 0x08
DATA32  equ 0x10
CODE16  equ 0x18
DATA16  equ 0x20

CR0_PROTECTION  equ 1 << 0
CR0_PAGING      equ 1 << 31

PIC_MASTER_MASK     equ 0x21
PIC_SLAVE_MASK      equ 0xa1
KEYBOARD_IRQ_BIT    equ 1 << 1
MOUSE_IRQ_BIT       equ 1 << 12
BIOS_MASTER_VECTOR  equ 0x08
BIOS_SLAVE_VECTOR   equ 0x70

READ_ATTEMPTS   equ 10                  ; enough to halve the largest read down to one sector
CD_BLOCK_SHIFT  equ 2                   ; a CD's block is four sectors
CD_BLOCK_MASK   equ (1 << CD_BLOCK_SHIFT) - 1

section .bss
gate_caller_gdt:    resb 6
gate_caller_idt:    resb 6
gate_caller_stack:  resb 6
gate_caller_cr0:    resd 1
gate_other_masks:   resw 1              ; of the side that is not running
gate_disk_function: resb 1
gate_registers:     resb bios_registers_size

section .text

align 8
gate_gdt:
    dq 0
    dq 0x00cf9b000000ffff               ; CODE32: 4 GiB from 0
    dq 0x00cf93000000ffff               ; DATA32
    dq 0x00009b000000ffff               ; CODE16: 64 KiB from 0
    dq 0x000093000000ffff               ; DATA16
gate_gdt_pointer:
    dw $ - gate_gdt - 1
    dd gate_gdt
gate_real_idt_pointer:
    dw 256 * 4 - 1
    dd 0

; Loads every data segment register with the selector, through DX.
%macro load_segments 1
    mov dx, %1
    mov ds, dx
    mov es, dx
    mov fs, dx
    mov gs, dx
    mov ss, dx
%endmacro

bits 16

; Notes which interrupts the BIOS wants, and gives its handlers a second set of vectors, so that the
; PICs need no reprogramming once the kernel has moved them clear of the CPU's exceptions.
gate_open:
    in al, PIC_SLAVE_MASK
    mov ah, al
    in al, PIC_MASTER_MASK
    or ax, KEYBOARD_IRQ_BIT | MOUSE_IRQ_BIT
    mov [gate_other_masks], ax
    mov di, BIOS_IRQ_VECTOR * 4
    mov si, BIOS_MASTER_VECTOR * 4
    mov cx, 8
    rep movsd
    mov si, BIOS_SLAVE_VECTOR * 4
    mov cx, 8
    rep movsd
    ret

; Keeps every register.
gate_swap_masks:
    push ax
    in al, PIC_SLAVE_MASK
    mov ah, al
    in al, PIC_MASTER_MASK
    xchg ax, [gate_other_masks]
    out PIC_MASTER_MASK, al
    mov al, ah
    out PIC_SLAVE_MASK, al
    pop ax
    ret

; Continues at ESI in protected mode, with interrupts off and no stack yet. Changes EDX.
enter_protected_mode:
    cli
    o32 lgdt [gate_gdt_pointer]
    mov edx, cr0
    or dl, CR0_PROTECTION
    mov cr0, edx
    jmp CODE32:.protected
bits 32
.protected:
    load_segments DATA32
    cld
    jmp esi

; Calls the real-mode routine at EAX with interrupts on and every segment 0. EBX, ECX and ESI reach
; it, and its EAX comes back. Keeps what a C function must, and the state of the CPU.
in_real_mode:
    push ebx
    push esi
    push edi
    push ebp
    pushfd
    cli
    push ds
    push es
    push fs
    push gs
    push cs
    push .in_callers_segment
    mov [gate_caller_stack], esp
    mov [gate_caller_stack + 4], ss
    sgdt [gate_caller_gdt]
    sidt [gate_caller_idt]
    mov edi, cr0
    mov [gate_caller_cr0], edi
    and edi, ~CR0_PAGING
    mov cr0, edi
    lgdt [gate_gdt_pointer]
    lidt [gate_real_idt_pointer]
    jmp CODE16:.sixteen_bits
bits 16
.sixteen_bits:
    load_segments DATA16                ; real mode inherits the limits of these
    and edi, ~CR0_PROTECTION
    mov cr0, edi
    jmp 0:.real
.real:
    load_segments 0
    mov esp, REAL_STACK
    call gate_swap_masks
    sti
    call ax
    pushad                              ; a BIOS that uses port 92h for its own trips to protected
    call a20_enable                     ; mode turns off an A20 that the 8042 had turned on
    popad
    cli
    call gate_swap_masks
    mov esi, .protected
    jmp enter_protected_mode
bits 32
.protected:
    mov edx, [gate_caller_cr0]
    mov cr0, edx
    lgdt [gate_caller_gdt]
    lidt [gate_caller_idt]
    lss esp, [gate_caller_stack]
    retf
.in_callers_segment:
    pop gs
    pop fs
    pop es
    pop ds
    popfd
    pop ebp
    pop edi
    pop esi
    pop ebx
    ret

; void bios_call(uint32_t vector, struct bios_registers *registers)
bios_call:
    push esi
    push edi
    mov al, [esp + 12]
    mov [.interrupt + 1], al
    mov esi, [esp + 16]
    mov edi, gate_registers
    mov ecx, bios_registers_size
    rep movsb
    mov eax, .in_real_mode
    call in_real_mode
    mov esi, gate_registers
    mov edi, [esp + 16]
    mov ecx, bios_registers_size
    rep movsb
    pop edi
    pop esi
    ret
bits 16
.in_real_mode:
    sub sp, bios_registers_size
    mov si, gate_registers
    mov di, sp
    mov cx, bios_registers_size
    rep movsb
    popad
    pop es
    pop ds
    add sp, bios_registers_size - bios_registers.eflags
.interrupt:
    int 0                               ; the vector is written here
    pushfd
    push ds
    push es
    pushad
    load_segments 0
    cld
    mov si, sp
    mov di, gate_registers
    mov cx, bios_registers_size
    rep movsb
    mov sp, si
    ret

bits 32

; uint32_t bios_write(uint32_t first_sector, uint32_t count), and bios_read likewise
bios_write:
    mov al, DISK_WRITE
    jmp bios_transfer
bios_read:
    mov al, DISK_READ
bios_transfer:
    mov [gate_disk_function], al
    push esi
    mov esi, [esp + 8]
    add esi, [info + boot_info.volume.start]
    mov ecx, [esp + 12]
    cmp byte [medium], FROM_CD
    je .from_cd
    mov eax, .in_real_mode
    call in_real_mode
    pop esi
    ret
; Reads the blocks around the sectors, then moves those down to the start of the buffer.
.from_cd:
    push edi
    mov edi, esi
    and edi, CD_BLOCK_MASK              ; sectors to skip
    lea ecx, [ecx + edi + CD_BLOCK_MASK]
    shr ecx, CD_BLOCK_SHIFT
    shr esi, CD_BLOCK_SHIFT
    mov eax, .in_real_mode
    call in_real_mode
    imul esi, edi, BOOT_SECTOR_SIZE
    mov edi, BUFFER
    add esi, edi
    imul ecx, [esp + 16], BOOT_SECTOR_SIZE / 4
    rep movsd
    pop edi
    pop esi
    ret
bits 16
; EAX = next sector, CX = sectors left, ES:BX = where they go, DI = how many to ask for,
; SI = attempts left.
.in_real_mode:
    mov eax, esi
    push BUFFER >> 4
    pop es
    xor bx, bx
.next_transfer:
    movzx edi, cx
    mov si, READ_ATTEMPTS
.attempt:
    call disk_transfer
    jnc .transferred
    inc di                              ; some BIOSes fail only the large reads
    shr di, 1
    dec si
    jnz .attempt
    movzx eax, byte [disk_status]
    cmp al, 1                           ; a failure is never 0
    adc al, 0
    ret
.transferred:
    add eax, edi
    imul dx, di, BOOT_SECTOR_SIZE
    cmp byte [medium], FROM_CD
    jne .advance
    shl dx, CD_BLOCK_SHIFT
.advance:
    add bx, dx
    sub cx, di
    jnz .next_transfer
    xor eax, eax
    ret
