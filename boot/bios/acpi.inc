; Finds the root of the ACPI tables where a BIOS keeps it (ACPI 6.5, section 5.2.5.1).

EBDA_SEGMENT        equ 0x40e
EBDA_SEARCH_SIZE    equ 1024
BIOS_ROM            equ 0xe0000
BIOS_ROM_SIZE       equ 0x20000
RSDP_ALIGNMENT      equ 16
RSDP_CHECKED_SIZE   equ 20

bits 32

acpi_find_root:
    movzx esi, word [EBDA_SEGMENT]
    shl esi, 4
    lea edi, [esi + EBDA_SEARCH_SIZE]
    call .search
    mov esi, BIOS_ROM
    mov edi, BIOS_ROM + BIOS_ROM_SIZE
    cmp dword [info + boot_info.acpi_root], 0
    jne .done
; From ESI up to EDI.
.search:
    cmp dword [esi], "RSD "
    jne .next
    cmp dword [esi + 4], "PTR "
    jne .next
    xor al, al
    mov ecx, RSDP_CHECKED_SIZE
.sum:
    add al, [esi + ecx - 1]
    loop .sum
    jnz .next
    mov [info + boot_info.acpi_root], esi
    ret
.next:
    add esi, RSDP_ALIGNMENT
    cmp esi, edi
    jb .search
.done:
    ret
