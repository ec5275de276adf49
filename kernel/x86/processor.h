/* The parts of the processor that stay off until an operating system asks for them. */
#pragma once

/* Turns on the FPU, SSE, AVX and AVX-512, as far as there are any. Returns the last one's name. */
const char *processor_start(void);
