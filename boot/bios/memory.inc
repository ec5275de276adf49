; The memory map, from the newest call that the BIOS answers (ACPI 6.5, section 15.1).

SMAP            equ 0x534d4150
E820_ENTRY_SIZE equ 20
SIXTEEN_MIB     equ 0x1000000

bits 16

memory_detect:
    call memory_by_e820
    cmp word [info + boot_info.memory_count], 0
    jne .done
    call memory_by_e801
    jnc .done
    mov ah, 0x88                        ; AX = KiB above the first MiB
    int 0x15
    jnc memory_add_extended
.done:
    ret

memory_by_e820:
    xor ebx, ebx                        ; the BIOS's place in its list
.next:
    call memory_next_range
    mov eax, 0xe820
    mov ecx, E820_ENTRY_SIZE
    mov edx, SMAP
    int 0x15
    jc .done
    cmp eax, SMAP
    jne .distrust
    inc word [info + boot_info.memory_count]
    cmp word [info + boot_info.memory_count], BOOT_MEMORY_RANGES
    je .done
    test ebx, ebx
    jnz .next
.done:
    ret
.distrust:
    mov word [info + boot_info.memory_count], 0
    ret

; Sets carry if the BIOS lacks the call.
memory_by_e801:
    xor cx, cx
    xor dx, dx
    mov ax, 0xe801
    int 0x15
    jc .done
    jcxz .answered                      ; some answer in AX and BX, some in CX and DX
    mov ax, cx
    mov bx, dx
.answered:
    call memory_add_extended
    mov edx, SIXTEEN_MIB
    mov ax, bx                          ; in units of 64 KiB
    shl eax, 16
    call memory_add
    clc
.done:
    ret

; AX = KiB above the first MiB. Keeps BX.
memory_add_extended:
    movzx eax, ax
    shl eax, 10
    mov edx, KERNEL_ADDRESS
; EAX = usable bytes at EDX.
memory_add:
    call memory_next_range
    mov [di + boot_memory_range.address], edx
    mov [di + boot_memory_range.size], eax
    xor eax, eax
    mov [di + boot_memory_range.address + 4], eax
    mov [di + boot_memory_range.size + 4], eax
    mov dword [di + boot_memory_range.type], BOOT_MEMORY_USABLE
    inc word [info + boot_info.memory_count]
    ret

; Returns DI = the first unused range.
memory_next_range:
    imul di, [info + boot_info.memory_count], boot_memory_range_size
    add di, info + boot_info.memory
    ret

bits 32

; Returns EAX = where the usable memory that starts at KERNEL_ADDRESS ends, or else some address
; beyond any kernel. Ranges that touch count as one.
memory_end_of_low_run:
    mov eax, KERNEL_ADDRESS
.from_the_first:
    mov esi, info + boot_info.memory - boot_memory_range_size
    mov ecx, [info + boot_info.memory_count]
.next:
    add esi, boot_memory_range_size
    dec ecx
    js .done
    cmp dword [esi + boot_memory_range.type], BOOT_MEMORY_USABLE
    jne .next
    cmp dword [esi + boot_memory_range.address + 4], 0
    jne .next
    mov edx, [esi + boot_memory_range.address]
    cmp edx, eax
    ja .next
    add edx, [esi + boot_memory_range.size]
    jc .plenty
    cmp dword [esi + boot_memory_range.size + 4], 0
    jne .plenty
    cmp edx, eax
    jbe .next
    mov eax, edx
    jmp .from_the_first
.plenty:
    or eax, -1
.done:
    ret
