/* The kernel's layout. Its file is an exact copy of memory from the header to the end of .data;
 * the loader zeroes the rest. See base/boot_info.h. */
OUTPUT_FORMAT(elf32-i386)
ENTRY(kernel_entry)

PHDRS
{
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS
{
    . = kernel_address;
    .text : { KEEP(*(.header)) *(.text .text.*) } :code
    .rodata : { *(.rodata .rodata.*) } :code

    /* Variables get pages of their own: a write beside code makes a processor, and much more so an
     * emulator, throw away what it had decoded. */
    .data ALIGN(4096) : { *(.data .data.*) } :data
    kernel_file_size = . - kernel_address;

    .bss : { *(.bss .bss.* COMMON) } :data
    kernel_end = ALIGN(4096);
    kernel_memory_size = kernel_end - kernel_address;

    /DISCARD/ : { *(.comment .eh_frame .note .note.*) }
}

ASSERT(kernel_memory_size <= kernel_memory_limit, "the kernel is too large for the loaders")
