/* The kernel from start to finish. There is one thread and one address space: once the machine is
 * set up, the game is simply called, and it calls back through base/platform.h. */
#include "drivers/acpi/power.h"
#include "drivers/disk/preloaded.h"
#include "game/app.h"
#include "kernel/bios.h"
#include "kernel/platform/services.h"
#include "kernel/x86/interrupts.h"
#include "kernel/x86/processor.h"

_Noreturn void kernel_main(const struct boot_info *boot); /* called by entry.asm */

static struct disk *boot_disk(const struct boot_info *boot)
{
    static struct preloaded_disk preloaded;
    struct disk *through_bios = bios_start(boot);
    return through_bios ? through_bios : preloaded_disk_start(&preloaded, &boot->volume);
}

void kernel_main(const struct boot_info *boot)
{
    interrupts_start();
    log_start();
    if (boot->magic != BOOT_INFO_MAGIC || boot->version != BOOT_PROTOCOL_VERSION)
        panic("the loader does not speak version %d of the boot protocol", BOOT_PROTOCOL_VERSION);
    log_line("Sector Zero " SECTOR0_VERSION ", booted by %s",
             boot->firmware == BOOT_FIRMWARE_UEFI ? "UEFI" : "BIOS");
    video_start(&boot->framebuffer);
    log_line("processor: %s", processor_start());
    memory_start(boot);

    struct acpi acpi;
    acpi_start(&acpi, boot->acpi_root);
    clock_start(&acpi);
    interrupts_restore(true);
    input_start();
    files_start(boot_disk(boot));
    sound_devices_start();

    app_run();
    sound_devices_stop();

    acpi_power_off(&acpi);
    halt_announce("finished", "You can switch the computer off now.");
    bios_power_off();
    halt_for_good();
}
