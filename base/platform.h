/* All that the engine asks of the machine. kernel/ implements it on the drivers and tools/host/ on
 * POSIX; the linker chooses. Beyond this the engine uses only <string.h> and qsort. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/framebuffer.h"
#include "base/input.h"

/* ---- Memory ---- */

/* Not initialised, aligned to 64 bytes; NULL if there is none. */
void *platform_allocate(size_t size);
void platform_free(void *memory); /* accepts NULL */

/* Roughly how much more could be allocated. Caches size themselves by it. */
size_t platform_memory_left(void);

/* ---- Log and lifetime ---- */

void platform_log(const char *line);
_Noreturn void platform_panic(const char *cause);

/* Takes a line that was typed on the serial console, if a whole one is waiting. */
bool platform_next_command(char *line, size_t size);

/* ---- Time ---- */

/* Never goes back. Fine enough to time a millisecond's work. */
uint64_t platform_microseconds(void);

/* Rests the processor until that time; may return earlier. */
void platform_sleep_until(uint64_t microseconds);

/* ---- Files. On the booted machine "." is the root of the boot volume. ---- */

struct platform_file;

struct platform_file *platform_open(const char *path, struct error *error);
size_t platform_size(const struct platform_file *file);
void platform_close(struct platform_file *file);

/* Reads all `size` bytes, or fails. */
bool platform_read(struct platform_file *file, size_t offset, void *buffer, size_t size,
                   struct error *error);

/* Visits each entry but "." and "..", in no particular order. */
typedef void platform_visitor(void *context, const char *name, bool is_folder);
bool platform_list(const char *folder, platform_visitor *visit, void *context, struct error *error);

/* Where saves, settings, demos and screenshots go. On the booted machine only files written here,
 * with names of up to 39 characters, can outlast the power. */
const char *platform_save_folder(void);

/* Creates or replaces a file. Whatever happens, the old contents or the new remain, whole. True
 * means that it is safe on disk; otherwise the message is one to show the player. The booted
 * machine then keeps the file in memory, if it can, and says so. On its disk a file may grow a tail
 * of newlines, so a format must mark its own end. */
bool platform_write(const char *path, const void *data, size_t size, struct error *error);

/* ---- Input and video ---- */

bool platform_next_input(struct input *input);

const struct framebuffer *platform_framebuffer(void);

/* The colours of an 8-bit framebuffer: red, green and blue, each 0 to 255. */
void platform_set_palette(const uint8_t colours[256][3]);
