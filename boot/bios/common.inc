; What the boot sector and the second stage agree on: the use of low memory, and the BIOS parameter
; block at the start of a FAT volume.

%include "boot_info.inc"

cpu 386

REAL_STACK      equ 0x7000              ; grows down; the BIOS runs on it
LOADER_STACK    equ 0x7c00              ; grows down; protected mode runs on it
BOOT_SECTOR     equ 0x7c00
DISK_STATE      equ 0x7e00
STAGE2          equ 0x8000              ; its variables follow it
BUFFER          equ 0x10000             ; 64 KiB and aligned, so no transfer crosses a DMA page
DIRECTORY       equ 0x20000
DIRECTORY_SIZE  equ 0x20000

FROM_CD         equ 0xcd                ; in DH, on entry to the second stage
DISK_READ       equ 0x02                ; functions of INT 13h
DISK_WRITE      equ 0x03
DISK_BY_LBA     equ 0x40                ; added to either

; Microsoft FAT specification, section 3.
struc bpb
                        resb 11
    .sector_size:       resw 1
    .cluster_sectors:   resb 1
    .reserved_sectors:  resw 1
    .fat_count:         resb 1
    .root_entries:      resw 1
    .sectors16:         resw 1
                        resb 1
    .fat_sectors16:     resw 1
                        resw 2
    .hidden_sectors:    resd 1
    .sectors32:         resd 1
    .fat_sectors32:     resb 3          ; a dword, whose last byte is FAT16's next field
    .serial16:          resb 5
    .root_cluster:      resd 1
                        resb 19
    .serial32:          resd 1
                        resb 19
endstruc

absolute DISK_STATE
disk_drive:             resb 1
disk_has_lba:           resb 1
disk_track_sectors:     resw 1
disk_heads:             resw 1
disk_status:            resb 1          ; of the last transfer

section .text
