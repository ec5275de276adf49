#include "kernel/bios.h"

#include <string.h>

#include "base/platform.h"
#include "drivers/hardware.h"
#include "kernel/platform/services.h"

enum { TIMER_VECTOR = 0x08, SYSTEM_VECTOR = 0x15, FIRST_HARD_DISK = 0x80, CARRY_FLAG = 1 };
enum { MOTOR_COUNTDOWN_ADDRESS = 0x440, MOTOR_IDLE_MICROSECONDS = 2000000 };

static struct boot_bios gate;
static uint64_t motor_deadline; /* zero while the motor is off */

struct transfer {
    uint32_t first, count, status;
};

static void run_transfer(void *context)
{
    struct transfer *transfer = context;
    bios_disk_function *read = (bios_disk_function *)(uintptr_t)gate.read;
    transfer->status = read(transfer->first, transfer->count);
}

static bool read_sectors(struct disk *disk, uint32_t first, uint32_t count, void *buffer,
                         struct error *error)
{
    (void)disk;
    for (uint8_t *out = buffer; count > 0;) {
        struct transfer part = {first, count < BIOS_BUFFER_SECTORS ? count : BIOS_BUFFER_SECTORS,
                                0};
        clock_lend_to_bios(run_transfer, &part);
        if (gate.drive < FIRST_HARD_DISK)
            motor_deadline = platform_microseconds() + MOTOR_IDLE_MICROSECONDS;
        if (part.status)
            return error_set(error, "the BIOS cannot read sector %u: error %02Xh", first,
                             part.status);
        memcpy(out, (const void *)(uintptr_t)gate.buffer, part.count * DISK_SECTOR_SIZE);
        out += part.count * DISK_SECTOR_SIZE;
        first += part.count;
        count -= part.count;
    }
    return true;
}

struct disk *bios_start(const struct boot_info *boot)
{
    static struct disk disk;
    gate = boot->bios;
    disk = (struct disk){.sector_count = boot->volume.sector_count, .read = read_sectors};
    return gate.read ? &disk : NULL;
}

static bool call(uint32_t vector, struct bios_registers registers)
{
    ((bios_call_function *)(uintptr_t)gate.call)(vector, &registers);
    return !(registers.eflags & CARRY_FLAG);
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
    if (!gate.call || !call(SYSTEM_VECTOR, (struct bios_registers){.eax = IS_INSTALLED}))
        return;
    call(SYSTEM_VECTOR, (struct bios_registers){.eax = CONNECT});
    call(SYSTEM_VECTOR, (struct bios_registers){.eax = SET_VERSION, .ecx = VERSION_1_2});
    call(SYSTEM_VECTOR,
         (struct bios_registers){.eax = SET_STATE, .ebx = ALL_DEVICES, .ecx = STATE_OFF});
}
