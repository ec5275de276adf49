/* Registers are those of National Semiconductor's PC16550D data sheet, section 8. */
#include "drivers/serial.h"

#include <string.h>

#include "drivers/hardware.h"

enum { DATA, INTERRUPT_ENABLE, FIFO_CONTROL, LINE_CONTROL, MODEM_CONTROL, LINE_STATUS };
enum { DIVISOR_LOW, DIVISOR_HIGH }; /* in their place while LINE_DIVISOR_ACCESS is set */

enum {
    DIVISOR_115200 = 1,
    INTERRUPT_ON_DATA = 0x01,
    FIFO_ON_AND_CLEARED = 0x07,
    LINE_8N1 = 0x03,
    LINE_DIVISOR_ACCESS = 0x80,
    MODEM_DTR_RTS_OUT2 = 0x0b, /* on a PC, OUT2 connects the interrupt line */
    STATUS_DATA_READY = 0x01,
    STATUS_CAN_SEND = 0x20,
    SEND_MICROSECONDS = 100000,
    ASCII_DELETE = 0x7f,
};

void serial_start(struct serial *serial, uint16_t port)
{
    port_write8(port + LINE_CONTROL, LINE_DIVISOR_ACCESS);
    port_write8(port + DIVISOR_LOW, DIVISOR_115200);
    port_write8(port + DIVISOR_HIGH, 0);
    port_write8(port + LINE_CONTROL, LINE_8N1);
    port_write8(port + FIFO_CONTROL, FIFO_ON_AND_CLEARED);
    port_write8(port + MODEM_CONTROL, MODEM_DTR_RTS_OUT2);
    port_write8(port + INTERRUPT_ENABLE, INTERRUPT_ON_DATA);
    *serial = (struct serial){.port = port_read8(port + LINE_CONTROL) == LINE_8N1 ? port : 0};
}

static bool send(uint16_t port, const char *text)
{
    for (; *text; text++) {
        if (!port_wait(port + LINE_STATUS, STATUS_CAN_SEND, STATUS_CAN_SEND, SEND_MICROSECONDS))
            return false;
        port_write8(port + DATA, (uint8_t)*text);
    }
    return true;
}

void serial_write_line(const struct serial *serial, const char *line)
{
    if (serial->port && send(serial->port, line))
        send(serial->port, "\r\n");
}

void serial_receive(struct serial *serial)
{
    for (size_t room = SERIAL_BUFFER_SIZE - serial->count; serial->port && room > 0; room--) {
        if (!(port_read8(serial->port + LINE_STATUS) & STATUS_DATA_READY))
            return;
        char c = (char)port_read8(serial->port + DATA);
        if (c != '\b' && c != ASCII_DELETE)
            serial->received[serial->count++] = c == '\r' ? '\n' : c;
        else if (serial->count > 0 && serial->received[serial->count - 1] != '\n')
            serial->count--;
    }
}

enum serial_line serial_next_line(struct serial *serial, char *line, size_t size)
{
    serial_receive(serial);
    for (const char *end; (end = memchr(serial->received, '\n', serial->count));) {
        size_t length = (size_t)(end - serial->received);
        bool fits = length < size && !serial->overlong;
        if (fits) {
            memcpy(line, serial->received, length);
            line[length] = '\0';
        }
        serial->overlong = false;
        serial->count -= length + 1;
        memmove(serial->received, end + 1, serial->count);
        if (!fits || length > 0)
            return fits ? SERIAL_LINE : SERIAL_LINE_TOO_LONG;
    }
    if (serial->count == SERIAL_BUFFER_SIZE) {
        serial->count = 0;
        serial->overlong = true;
    }
    return SERIAL_NO_LINE;
}
