/* Follows Serial ATA AHCI 1.3.1: section 3, registers; 4, memory; 10.3, starting and stopping. */
#include "drivers/disk/ahci.h"

#include <string.h>

#include "drivers/hardware.h"
#include "drivers/pci.h"

enum { PCI_STORAGE = 1, PCI_SATA = 6, PCI_AHCI = 1, REGISTERS_BAR = 5 };
enum {
    HOST_CONTROL = 0x04,
    PORTS_PRESENT = 0x0c,
    FIRST_PORT = 0x100,
    PORT_SIZE = 0x80,
    PORTS = 32
};
#define HOST_AHCI_MODE 0x80000000u

/* A port's registers. */
enum { LIST = 0x00, LIST_HIGH = 0x04, REPLIES = 0x08, REPLIES_HIGH = 0x0c, INTERRUPTS = 0x14 };
enum { EVENTS = 0x10, CONTROL = 0x18, TASK = 0x20, SIGNATURE = 0x24, LINK = 0x28 };
enum { LINK_ERRORS = 0x30, ISSUED = 0x38 };
enum { START = 1, RECEIVE = 1 << 4, RECEIVING = 1 << 14, RUNNING = 1 << 15 }; /* CONTROL */
enum { FATAL_EVENTS = 0x78000000, LINK_STATE = 0x0f, LINK_UP = 3, IS_PACKET_DEVICE = 0xeb14 };
enum { STOP_LIMIT = 500000 };

enum { FRAME_TO_DEVICE = 0x27, FRAME_IS_COMMAND = 0x80, FRAME_DWORDS = 5, HEADER_WRITES = 1 << 6 };

/* All that the controller reads and writes. Aligning the whole to 1 KiB aligns each part. */
struct ahci_memory {
    struct command_header {
        uint16_t flags, region_count;
        uint32_t transferred, table, unused[5];
    } list[32];
    uint8_t replies[256];
    uint8_t frame[128]; /* the command table starts here */
    struct data_region {
        uint32_t address, unused[2], last_byte;
    } region;
    _Alignas(DISK_SECTOR_SIZE) uint8_t data[ATA_MOST_SECTORS * DISK_SECTOR_SIZE];
};

struct port_setup {
    uint32_t list, list_high, replies, replies_high, interrupts;
    uint32_t engines; /* START and RECEIVE */
};

static uint32_t get(const struct ahci_disk *ahci, uint32_t offset)
{
    return register_read32(ahci->registers, ahci->port + offset);
}

static void set(const struct ahci_disk *ahci, uint32_t offset, uint32_t value)
{
    register_write32(ahci->registers, ahci->port + offset, value);
}

static bool stop_engine(const struct ahci_disk *ahci, uint32_t engine, uint32_t is_on)
{
    set(ahci, CONTROL, get(ahci, CONTROL) & ~engine);
    return register_wait(ahci->registers, ahci->port + CONTROL, is_on, 0, STOP_LIMIT);
}

/* Stopping also clears a failed command away (section 6.2.2.1). */
static bool set_up(const struct ahci_disk *ahci, const struct port_setup *setup)
{
    if (!stop_engine(ahci, START, RUNNING) || !stop_engine(ahci, RECEIVE, RECEIVING))
        return false;
    set(ahci, LIST, setup->list);
    set(ahci, LIST_HIGH, setup->list_high);
    set(ahci, REPLIES, setup->replies);
    set(ahci, REPLIES_HIGH, setup->replies_high);
    set(ahci, LINK_ERRORS, UINT32_MAX);
    set(ahci, EVENTS, UINT32_MAX);
    set(ahci, INTERRUPTS, setup->interrupts);
    set(ahci, CONTROL, get(ahci, CONTROL) | (setup->engines & RECEIVE));
    set(ahci, CONTROL, get(ahci, CONTROL) | setup->engines);
    return true;
}

/* The frame is Serial ATA 3.0's "Register - Host to Device" (section 10.3.4). */
static void describe(struct ahci_memory *memory, const struct ata_task *task, bool writes)
{
    const uint8_t *at = task->address;
    const uint8_t frame[FRAME_DWORDS * 4] = {
        FRAME_TO_DEVICE, FRAME_IS_COMMAND, task->command, 0,     at[0], at[1],
        at[2],           task->device,     at[3],         at[4], at[5], 0,
        task->count};
    memcpy(memory->frame, frame, sizeof frame);
    memory->region = (struct data_region){.address = dma_address(memory->data),
                                          .last_byte = task->count * DISK_SECTOR_SIZE - 1};
    memory->list[0] = (struct command_header){.flags = FRAME_DWORDS | (writes ? HEADER_WRITES : 0),
                                              .region_count = task->count > 0,
                                              .table = dma_address(memory->frame)};
}

static bool execute(const struct ahci_disk *ahci, uint32_t limit)
{
    set(ahci, ISSUED, 1);
    uint64_t deadline = hardware_microseconds() + limit;
    for (bool late = false; !late;) {
        late = hardware_microseconds() > deadline;
        if (!(get(ahci, ISSUED) & 1) || get(ahci, EVENTS) & FATAL_EVENTS)
            return true;
    }
    return false;
}

/* Borrows the port for the command that has been described. */
static enum ata_outcome borrow_and_execute(struct ahci_disk *ahci, uint32_t limit)
{
    struct port_setup ours = {.list = dma_address(ahci->memory->list),
                              .replies = dma_address(ahci->memory->replies)};
    struct port_setup afterwards = ours; /* what UEFI's driver used is now the game's memory */
    if (ahci->serves_bios)
        afterwards = (struct port_setup){
            get(ahci, LIST),         get(ahci, LIST_HIGH),  get(ahci, REPLIES),
            get(ahci, REPLIES_HIGH), get(ahci, INTERRUPTS), get(ahci, CONTROL) & (START | RECEIVE)};
    ours.engines = START | RECEIVE;
    bool answered = set_up(ahci, &ours) && execute(ahci, limit);
    uint32_t status = get(ahci, TASK), failures = get(ahci, EVENTS) & FATAL_EVENTS;
    if (!set_up(ahci, &afterwards) || !answered)
        return ATA_TIMED_OUT;
    if (!failures && !(status & (ATA_FAILED | ATA_FAULT)))
        return ATA_DONE;
    ahci->drive.cause = (uint8_t)(status >> 8);
    return ATA_ERROR;
}

static enum ata_outcome run(struct ata_drive *drive, const struct ata_task *task, uint8_t *in,
                            const uint8_t *out)
{
    struct ahci_disk *ahci = (struct ahci_disk *)drive;
    size_t size = task->count * DISK_SECTOR_SIZE;
    if ((get(ahci, LINK) & LINK_STATE) != LINK_UP || get(ahci, TASK) & (ATA_BUSY | ATA_WANTS_DATA))
        return ATA_NOT_READY;
    if (out)
        memcpy(ahci->memory->data, out, size);
    describe(ahci->memory, task, out);
    enum ata_outcome outcome = borrow_and_execute(ahci, ata_time_limit(task));
    if (in)
        memcpy(in, ahci->memory->data, size);
    return outcome;
}

static void search_controller(struct ahci_disks *disks, const struct pci_function *function,
                              bool serves_bios)
{
    void *registers = pci_map(function, REGISTERS_BAR, FIRST_PORT + PORTS * PORT_SIZE);
    struct ahci_memory *memory = registers ? dma_allocate(sizeof *memory, 1024) : NULL;
    if (!memory)
        return;
    pci_enable(function);
    register_write32(registers, HOST_CONTROL,
                     register_read32(registers, HOST_CONTROL) | HOST_AHCI_MODE);
    uint32_t present = register_read32(registers, PORTS_PRESENT);
    for (int port = 0; port < PORTS && disks->count < AHCI_MOST_DISKS; port++) {
        struct ahci_disk *ahci = &disks->items[disks->count];
        *ahci = (struct ahci_disk){.drive = {.run = run, .uses_dma = true},
                                   .registers = registers,
                                   .port = FIRST_PORT + port * PORT_SIZE,
                                   .memory = memory,
                                   .serves_bios = serves_bios};
        disks->count += present >> port & 1 && get(ahci, SIGNATURE) >> 16 != IS_PACKET_DEVICE &&
                        ata_drive_start(&ahci->drive);
    }
}

void ahci_find(struct ahci_disks *disks, bool serves_bios)
{
    disks->count = 0;
    for (struct pci_function found = {0}; pci_next(&found);)
        if (found.class == PCI_STORAGE && found.subclass == PCI_SATA && found.interface == PCI_AHCI)
            search_controller(disks, &found, serves_bios);
}
