/* Never linked. The build compiles this to assembly and keeps the lines marked "->", which become
 * boot_info.inc: the constants and offsets of the headers below for NASM, as TYPE.MEMBER and
 * TYPE_size. */
#include <stddef.h>

#include "base/boot_info.h"
#include "boot/layout.h"

#define EMIT(name, value)    __asm__("\n->" name " equ %c0" : : "i"(value))
#define CONSTANT(name)       EMIT(#name, name)
#define SIZE(type)           EMIT(#type "_size", sizeof(struct type))
#define OFFSET(type, member) EMIT(#type "." #member, offsetof(struct type, member))

void boot_offsets(void);

void boot_offsets(void)
{
    CONSTANT(BOOT_PROTOCOL_VERSION);
    CONSTANT(KERNEL_MAGIC);
    CONSTANT(BOOT_INFO_MAGIC);
    CONSTANT(KERNEL_ADDRESS);
    CONSTANT(KERNEL_MEMORY_LIMIT);
    CONSTANT(BOOT_SECTOR_SIZE);
    CONSTANT(BOOT_MEMORY_RANGES);
    CONSTANT(BIOS_BUFFER_SECTORS);
    CONSTANT(BIOS_IRQ_VECTOR);
    CONSTANT(BOOT_FIRMWARE_BIOS);
    CONSTANT(BOOT_MEMORY_USABLE);
    CONSTANT(BOOT_MEMORY_RESERVED);

    CONSTANT(STAGE2_SECTOR);
    CONSTANT(STAGE2_SECTORS);
    CONSTANT(STAGE2_CHECKSUM);
    CONSTANT(CD_START_SIZE);
    CONSTANT(FLOPPY_SECTORS);
    CONSTANT(FLOPPY_TRACK_SECTORS);
    CONSTANT(FLOPPY_HEADS);
    CONSTANT(MBR_DISK_ID);
    CONSTANT(MBR_PARTITIONS);
    CONSTANT(MBR_SIGNATURE);

    SIZE(kernel_header);
    OFFSET(kernel_header, magic);
    OFFSET(kernel_header, version);
    OFFSET(kernel_header, entry);
    OFFSET(kernel_header, file_size);
    OFFSET(kernel_header, memory_size);

    SIZE(boot_memory_range);
    OFFSET(boot_memory_range, address);
    OFFSET(boot_memory_range, size);
    OFFSET(boot_memory_range, type);

    SIZE(bios_registers);
    OFFSET(bios_registers, eflags);

    SIZE(boot_info);
    OFFSET(boot_info, magic);
    OFFSET(boot_info, version);
    OFFSET(boot_info, firmware);
    OFFSET(boot_info, memory_count);
    OFFSET(boot_info, acpi_root);
    OFFSET(boot_info, framebuffer.address);
    OFFSET(boot_info, framebuffer.width);
    OFFSET(boot_info, framebuffer.height);
    OFFSET(boot_info, framebuffer.pitch);
    OFFSET(boot_info, framebuffer.bits_per_pixel);
    OFFSET(boot_info, volume.start);
    OFFSET(boot_info, volume.sector_count);
    OFFSET(boot_info, volume.serial);
    OFFSET(boot_info, bios.call);
    OFFSET(boot_info, bios.read);
    OFFSET(boot_info, bios.write);
    OFFSET(boot_info, bios.buffer);
    OFFSET(boot_info, bios.drive);
    OFFSET(boot_info, memory);
}
