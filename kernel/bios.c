#include "kernel/bios.h"

#include <string.h>

#include "base/platform.h"
#include "drivers/hardware.h"
#include "kernel/platform/services.h"

enum { TIMER_VECTOR = 0x08, SYSTEM_VECTOR = 0x15, CLOCK_VECTOR = 0x1a };
enum { FIRST_HARD_DISK = 0x80, CARRY_FLAG = 1 };
enum { MOTOR_COUNTDOWN_ADDRESS = 0x440, MOTOR_IDLE_MICROSECONDS = 2000000 };

static struct boot_bios gate;
static uint64_t motor_deadline; /* zero while the motor is off */

struct transfer {
    uint32_t function, first, count, status;
};

static void run_transfer(void *context)
{
    struct transfer *transfer = context;
    bios_disk_function *function = (bios_disk_function *)(uintptr_t)transfer->function;
    transfer->status = function(transfer->first, transfer->count);
}

/* The sectors go to `in` or come from `out`. */
static bool move_sectors(uint32_t first, uint32_t count, uint8_t *in, const uint8_t *out,
                         struct error *error)
{
    for (uint32_t done = 0; done < count; done += BIOS_BUFFER_SECTORS) {
        struct transfer part = {in ? gate.read : gate.write, first + done, count - done, 0};
        part.count = part.count < BIOS_BUFFER_SECTORS ? part.count : BIOS_BUFFER_SECTORS;
        void *buffer = (void *)(uintptr_t)gate.buffer;
        if (out)
            memcpy(buffer, out + done * DISK_SECTOR_SIZE, part.count * DISK_SECTOR_SIZE);
        clock_lend_to_bios(run_transfer, &part);
        if (gate.drive < FIRST_HARD_DISK)
            motor_deadline = platform_microseconds() + MOTOR_IDLE_MICROSECONDS;
        if (part.status)
            return error_set(error, "the BIOS cannot %s sector %u: error %02Xh",
                             in ? "read" : "write", part.first, part.status);
        if (in)
            memcpy(in + done * DISK_SECTOR_SIZE, buffer, part.count * DISK_SECTOR_SIZE);
    }
    return true;
}

static bool read_sectors(struct disk *disk, uint32_t first, uint32_t count, void *buffer,
                         struct error *error)
{
    (void)disk;
    return move_sectors(first, count, buffer, NULL, error);
}

static bool write_sectors(struct disk *disk, uint32_t first, uint32_t count, const void *data,
                          struct error *error)
{
    (void)disk;
    return move_sectors(first, count, NULL, data, error);
}

/* INT 13h has no such call: a write that has returned is all the promise there is. */
static bool flush(struct disk *disk, struct error *error)
{
    (void)disk, (void)error;
    return true;
}

struct disk *bios_start(const struct boot_info *boot)
{
    static struct disk disk;
    gate = boot->bios;
    disk = (struct disk){boot->volume.sector_count, read_sectors, gate.write ? write_sectors : NULL,
                         gate.write ? flush : NULL};
    return gate.read ? &disk : NULL;
}

static struct bios_registers call(uint32_t vector, struct bios_registers registers)
{
    ((bios_call_function *)(uintptr_t)gate.call)(vector, &registers);
    return registers;
}

static uint32_t ask_clock(uint32_t function)
{
    struct bios_registers answer = call(CLOCK_VECTOR, (struct bios_registers){.eax = function});
    return answer.ecx << 16 | (uint16_t)answer.edx;
}

void bios_read_calendar(uint32_t *date, uint32_t *time)
{
    enum { READ_TIME = 0x0200, READ_DATE = 0x0400 };
    *date = ask_clock(READ_DATE);
    *time = ask_clock(READ_TIME);
}

/* The BIOS stops the motor from its timer handler, which no longer runs. So it is run once more,
 * with the countdown at its last tick. */
void bios_rest_floppy(void)
{
    if (!motor_deadline || platform_microseconds() < motor_deadline)
        return;
    motor_deadline = 0;
    *(volatile uint8_t *)hardware_map(MOTOR_COUNTDOWN_ADDRESS, 1) = 1;
    call(TIMER_VECTOR, (struct bios_registers){0});
}

/* APM BIOS Interface Specification 1.2, section 4.6. */
void bios_power_off(void)
{
    enum { IS_INSTALLED = 0x5300, CONNECT = 0x5301, SET_STATE = 0x5307, SET_VERSION = 0x530e };
    enum { VERSION_1_2 = 0x0102, ALL_DEVICES = 1, STATE_OFF = 3 };
    if (!gate.call ||
        call(SYSTEM_VECTOR, (struct bios_registers){.eax = IS_INSTALLED}).eflags & CARRY_FLAG)
        return;
    call(SYSTEM_VECTOR, (struct bios_registers){.eax = CONNECT});
    call(SYSTEM_VECTOR, (struct bios_registers){.eax = SET_VERSION, .ecx = VERSION_1_2});
    call(SYSTEM_VECTOR,
         (struct bios_registers){.eax = SET_STATE, .ebx = ALL_DEVICES, .ecx = STATE_OFF});
}
