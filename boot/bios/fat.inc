; As much of FAT12, FAT16 and FAT32 as it takes to read a file in the root folder (Microsoft FAT
; specification, sections 3 to 6). Protected mode. A read that fails ends the boot.

FIRST_CLUSTER       equ 2
FAT16_MIN_CLUSTERS  equ 4085
FAT32_CLUSTER_MASK  equ 0x0fffffff
FAT_WINDOW_SIZE     equ 16 * BOOT_SECTOR_SIZE   ; holds a floppy's whole table
NOT_A_FILE          equ 0x18                    ; attributes of folders, labels and long names

struc entry
    .name:          resb 11
    .attributes:    resb 9
    .cluster_high:  resw 3
    .cluster_low:   resw 1
    .size:          resd 1
endstruc

section .bss
alignb 4
fat_bpb:            resb bpb_size
alignb 4
fat_start:          resd 1              ; sectors
fat_data_start:     resd 1
fat_cluster_count:  resd 1
fat_entry_nibbles:  resd 1              ; 3, 4 or 8
fat_entry_mask:     resd 1
fat_window_offset:  resd 1              ; in the table, in bytes
fat_window:         resb FAT_WINDOW_SIZE

section .text
bits 32

; Reads the volume's layout, and its root folder into DIRECTORY.
fat_mount:
    xor eax, eax
    mov ecx, bpb_size
    mov edi, fat_bpb
    call read_bytes
    mov esi, .message
    cmp word [fat_bpb + bpb.sector_size], BOOT_SECTOR_SIZE
    jne fail
    cmp byte [fat_bpb + bpb.cluster_sectors], 0
    je fail

    movzx eax, word [fat_bpb + bpb.fat_sectors16]
    test eax, eax
    jnz .have_table_size
    mov eax, [fat_bpb + bpb.fat_sectors32]
.have_table_size:
    movzx ebx, byte [fat_bpb + bpb.fat_count]
    imul ebx, eax
    movzx eax, word [fat_bpb + bpb.reserved_sectors]
    mov [fat_start], eax
    add ebx, eax                        ; EBX = first sector of a fixed root folder
    movzx ebp, word [fat_bpb + bpb.root_entries]
    imul ebp, entry_size                ; EBP = its size
    lea ecx, [ebp + BOOT_SECTOR_SIZE - 1]
    shr ecx, 9
    add ecx, ebx
    mov [fat_data_start], ecx

    movzx eax, word [fat_bpb + bpb.sectors16]
    test eax, eax
    jnz .have_volume_size
    mov eax, [fat_bpb + bpb.sectors32]
.have_volume_size:
    mov [info + boot_info.volume.sector_count], eax
    sub eax, ecx
    jbe fail
    xor edx, edx
    movzx ecx, byte [fat_bpb + bpb.cluster_sectors]
    div ecx
    mov [fat_cluster_count], eax
    mov dword [fat_window_offset], -FAT_WINDOW_SIZE

    mov edi, DIRECTORY
    mov ecx, DIRECTORY_SIZE
    test ebp, ebp
    jz .fat32
    mov dword [fat_entry_nibbles], 4
    mov dword [fat_entry_mask], 0xffff
    cmp eax, FAT16_MIN_CLUSTERS
    jae .have_width
    dec dword [fat_entry_nibbles]
    shr dword [fat_entry_mask], 4
.have_width:
    push dword [fat_bpb + bpb.serial16]
    mov eax, ebx
    cmp ecx, ebp
    jbe .fits
    mov ecx, ebp
.fits:
    call read_bytes
    jmp .done
.fat32:
    mov dword [fat_entry_nibbles], 8
    mov dword [fat_entry_mask], FAT32_CLUSTER_MASK
    push dword [fat_bpb + bpb.serial32]
    mov eax, [fat_bpb + bpb.root_cluster]
    call fat_read
.done:
    pop dword [info + boot_info.volume.serial]
    mov byte [edi], 0                   ; ends a folder that is full
    ret
.message: db "the disk has no FAT volume", 0

; ESI = a name as a folder stores it. Returns EAX = first cluster and ECX = size, or sets carry.
fat_find:
    mov edx, esi
    mov ebx, DIRECTORY - entry_size
.next:
    add ebx, entry_size
    cmp byte [ebx + entry.name], 1
    jc .done
    test byte [ebx + entry.attributes], NOT_A_FILE
    jnz .next
    mov esi, edx
    mov edi, ebx
    mov ecx, entry.attributes - entry.name
    repe cmpsb
    jne .next
    mov ax, [ebx + entry.cluster_high]
    shl eax, 16
    mov ax, [ebx + entry.cluster_low]
    mov ecx, [ebx + entry.size]
    and eax, [fat_entry_mask]           ; also clears carry
.done:
    ret

; Reads up to ECX bytes of the chain at cluster EAX to EDI. Returns EDI past them and ECX = the bytes
; by which the chain fell short. Neighbouring clusters are read as one run, a track at a time.
; EBX = first cluster of the run, EDX = its bytes, EBP = bytes in a cluster.
fat_read:
    movzx ebp, byte [fat_bpb + bpb.cluster_sectors]
    shl ebp, 9
.next_run:
    lea ebx, [eax - FIRST_CLUSTER]
    cmp ebx, [fat_cluster_count]
    jae .done
    xor edx, edx
.extend:
    add edx, ebp
    cmp edx, ecx
    jae .last_run
    lea esi, [eax + 1]
    call fat_next_cluster
    cmp eax, esi
    je .extend
    jmp .read_run
.last_run:
    mov edx, ecx
.read_run:
    sub ecx, edx
    push eax
    push ecx
    movzx eax, byte [fat_bpb + bpb.cluster_sectors]
    imul eax, ebx
    add eax, [fat_data_start]
    mov ecx, edx
    call read_bytes
    pop ecx
    pop eax
    test ecx, ecx
    jnz .next_run
.done:
    ret

; Turns cluster EAX into the one after it. Keeps the other registers.
fat_next_cluster:
    push ebx
    push ecx
    push edi
    imul eax, [fat_entry_nibbles]
    mov ebx, eax                        ; EBX = the entry's place, in nibbles
.look:
    mov eax, ebx
    shr eax, 1
    mov ecx, eax
    sub ecx, [fat_window_offset]
    cmp ecx, FAT_WINDOW_SIZE - 4
    jbe .in_window
    and eax, -BOOT_SECTOR_SIZE
    mov [fat_window_offset], eax
    shr eax, 9
    add eax, [fat_start]
    mov ecx, FAT_WINDOW_SIZE
    mov edi, fat_window
    call read_bytes
    jmp .look
.in_window:
    mov eax, [fat_window + ecx]
    test bl, 1
    jz .aligned
    shr eax, 4
.aligned:
    and eax, [fat_entry_mask]
    pop edi
    pop ecx
    pop ebx
    ret

; Reads ECX bytes, at least one, from sector EAX of the volume to EDI. Returns EDI past them, and
; keeps EBX, EDX, ESI and EBP. EBX = next sector, EBP = bytes left.
read_bytes:
    push ebx
    push edx
    push esi
    push ebp
    mov ebx, eax
    mov ebp, ecx
.next:
    mov esi, BIOS_BUFFER_SECTORS * BOOT_SECTOR_SIZE
    cmp esi, ebp
    jbe .have_size
    mov esi, ebp
.have_size:
    lea eax, [esi + BOOT_SECTOR_SIZE - 1]
    shr eax, 9
    push eax
    push ebx
    add ebx, eax
    call bios_read
    add esp, 8
    test eax, eax
    jnz .failed
    mov ecx, esi
    sub ebp, esi
    mov esi, BUFFER
    rep movsb
    jnz .next                           ; the flags are still those of the subtraction
    pop ebp
    pop esi
    pop edx
    pop ebx
    ret
.failed:
    mov ebx, eax
    mov esi, .message
    jmp fail
.message: db "the disk cannot be read (BIOS status ", HEXADECIMAL, "h)", 0
