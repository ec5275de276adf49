/* The one switch of memory.asm, whose other routines <string.h> declares. */
#pragma once

/* From now on long copies and fills use SSE. They restore the register that they borrow, so
 * interrupt handlers may still call them. */
void memory_use_sse(void);
