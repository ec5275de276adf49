/* The log and the console's input, both on COM1. */
#include "base/platform.h"
#include "drivers/serial.h"
#include "kernel/platform/services.h"
#include "kernel/x86/interrupts.h"

static struct serial com1;

static void on_interrupt(void)
{
    serial_receive(&com1);
}

void log_start(void)
{
    serial_start(&com1, SERIAL_COM1);
    interrupts_attach(SERIAL_COM1_IRQ, on_interrupt);
    platform_log(""); /* the firmware may have left a line unfinished */
}

void platform_log(const char *line)
{
    serial_write_line(&com1, line);
    notice_log(line);
}

bool platform_next_command(char *line, size_t size)
{
    bool enabled = interrupts_hold();
    enum serial_line result = serial_next_line(&com1, line, size);
    interrupts_restore(enabled);
    if (result == SERIAL_LINE_TOO_LONG)
        log_line("COM1: ignored a line of more than %zu characters", size - 1);
    return result == SERIAL_LINE;
}
