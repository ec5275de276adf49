/* Where the BIOS loader lies on a disk. `sector0 image` puts it there and the boot sector finds it;
 * docs/boot.md has the picture. */
#pragma once

enum {
    /* Counted from the volume's start, among its reserved sectors and past those of FAT32. */
    STAGE2_SECTOR = 8,
    STAGE2_SECTORS = 8,
    /* The sum of its dwords. The last one is set to make it so when the image is built. */
    STAGE2_CHECKSUM = 0x32475453,

    /* What precedes the second stage on a CD. Its last dword is the volume's first sector. */
    CD_START_SIZE = 1024,

    FLOPPY_SECTORS = 2880,
    FLOPPY_TRACK_SECTORS = 18,
    FLOPPY_HEADS = 2,

    /* Offsets in a master boot record. */
    MBR_DISK_ID = 440,
    MBR_PARTITIONS = 446,
    MBR_SIGNATURE = 510,
};
