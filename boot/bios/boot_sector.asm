; The first sector of both the disk and its FAT volume, so that either may be booted: firmware that
; treats a stick as a floppy hides the partition table. It loads the second stage, which it knows by
; its checksum, and jumps there with EBP = the volume's first sector and DL = the drive.

%include "boot/bios/common.inc"

org BOOT_SECTOR
bits 16

PARTITION_START equ MBR_PARTITIONS + 8
READ_ATTEMPTS   equ 3                   ; a floppy's motor may still be starting
FIRST_HARD_DISK equ 0x80

    jmp short start
    nop
    times bpb_size - ($ - $$) db 0      ; no code here, not even in the MBR: some BIOSes patch it

start:
    xor ax, ax
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov sp, REAL_STACK
    sti
    cld
.try_drive:
    mov [disk_drive], dl
    call disk_probe
    mov ebp, [BOOT_SECTOR + PARTITION_START]    ; zero in a volume, which is right if it is alone
    call try_volume
    mov ebp, [BOOT_SECTOR + bpb.hidden_sectors]
    call try_volume
    mov dl, FIRST_HARD_DISK             ; some BIOSes pass the wrong drive
    cmp [disk_drive], dl
    jne .try_drive

    mov si, message
.print:
    lodsb
    pusha
    mov ah, 0x0e                        ; to the screen
    mov bx, 7
    int 0x10
    popa
    mov ah, 0x01                        ; to COM1
    cwd
    int 0x14
    cmp si, message.end
    jne .print
.halt:
    hlt
    jmp .halt

; Enters the second stage of the volume at sector EBP, or returns if it has none.
try_volume:
    lea eax, [ebp + STAGE2_SECTOR]
    mov bx, STAGE2
    mov di, 1
.next_sector:
    mov cx, READ_ATTEMPTS
.attempt:
    call disk_transfer
    jnc .have_sector
    loop .attempt
.give_up:
    ret
.have_sector:
    inc eax
    add bh, BOOT_SECTOR_SIZE >> 8
    cmp bh, (STAGE2 + STAGE2_SECTORS * BOOT_SECTOR_SIZE) >> 8
    jne .next_sector

    mov eax, STAGE2_CHECKSUM
.sum:
    sub bx, 4
    sub eax, [bx]
    cmp bx, STAGE2
    jne .sum
    test eax, eax
    jnz .give_up
    mov dx, [disk_drive]                ; DH = disk_has_lba, which is never FROM_CD
    jmp 0:STAGE2

%macro load_disk_function 1
    mov ah, DISK_READ + %1
%endmacro
%include "boot/bios/disk.inc"

message: db "sector0: bad stage 2", 13, 10
.end:

    times MBR_DISK_ID - ($ - $$) db 0
    times MBR_SIGNATURE - ($ - $$) db 0
    dw 0xaa55
