/* The steps of the UEFI loader; main.c takes them in order. Section numbers in these files are
 * those of the UEFI specification, version 2.10. A step that fails does not return. */
#pragma once

#include <efi.h>
#include <efilib.h>
#include <stdbool.h>

#include "base/boot_info.h"

/* ---- main.c ---- */

/* Prints the cause, in the format of GNU-EFI's Print, and goes back to the firmware. */
_Noreturn void loader_fail(const CHAR16 *format, ...);

/* Fails with "WHAT: STATUS" if the status is an error. */
void loader_check(EFI_STATUS status, const CHAR16 *what);

/* Prints how far the loading has got, when that has visibly changed. */
void progress_show(uint64_t done, uint64_t total);

/* ---- memory.c ---- */

/* Pages below 4 GiB and clear of where the kernel will go. The kernel is told to keep off
 * EfiLoaderCode and EfiLoaderData, and may reuse EfiBootServicesData. */
void *memory_allocate(EFI_MEMORY_TYPE type, UINTN size);

/* Some firmware hands out even EfiLoaderCode as not executable. */
void memory_allow_execution(void *pages, UINTN size);

/* Free bytes that a 32-bit kernel can reach. */
uint64_t memory_free_bytes(void);

/* Checks that the kernel's place will be free once boot services have ended. */
void memory_check_kernel_room(uint32_t size);

/* Ends boot services and fills in the final memory map. */
void memory_leave_firmware(EFI_HANDLE image, struct boot_info *info);

/* ---- video.c ---- */

/* Unless `seek_native` is set, the firmware's mode is changed only if it has no framebuffer. */
void video_choose_mode(struct boot_framebuffer *framebuffer, bool seek_native);

/* ---- volume.c ---- */

/* Marks the FAT volume and reads what is in use on it, or as much as leaves the kernel room to
 * play. In safe mode nothing is written, and nothing that fits is left to the kernel's drivers. */
void volume_preload(EFI_HANDLE device, struct boot_volume *volume, bool safe_mode);

/* ---- trampoline.asm ---- */

/* Code that runs wherever it is copied below 4 GiB. It turns off paging, moves `size` bytes from
 * `image` to `destination` and jumps to `entry`. */
typedef void trampoline_function(struct boot_info *info, const void *image, uint32_t size,
                                 uint32_t entry, uint32_t destination);
extern const char trampoline_start[], trampoline_end[];
