/* A 16550 or 8250 serial port at 115200 baud, 8N1, that carries lines of text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SERIAL_COM1 = 0x3f8, SERIAL_COM1_IRQ = 4, SERIAL_BUFFER_SIZE = 2048 };

struct serial {
    uint16_t port; /* zero if there is none: then writing does nothing and no line arrives */
    char received[SERIAL_BUFFER_SIZE];
    size_t count;
    bool overlong; /* the start of the line now arriving did not fit */
};

enum serial_line { SERIAL_NO_LINE, SERIAL_LINE, SERIAL_LINE_TOO_LONG };

void serial_start(struct serial *serial, uint16_t port);
void serial_write_line(const struct serial *serial, const char *line);

/* Empties the chip into the buffer. Call it on each interrupt. */
void serial_receive(struct serial *serial);

/* Takes the next line that is not empty. One that does not fit is dropped whole, so that half a
 * command never runs. Must not be interrupted by serial_receive. */
enum serial_line serial_next_line(struct serial *serial, char *line, size_t size);
