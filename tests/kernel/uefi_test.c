/* The UEFI loader against a model of firmware that does what OVMF never does. */
#include "tests/support/unit.h"

#include <string.h>

#include "boot/uefi/loader.h"

enum { STRIDE = sizeof(EFI_MEMORY_DESCRIPTOR) + 24, MOST_MODES = 4, MIB = 1 << 20 };

/* ---- What the loader takes from GNU-EFI and from its own main.c ---- */

EFI_BOOT_SERVICES *BS;
EFI_GUID GraphicsOutputProtocol = EFI_GRAPHICS_OUTPUT_PROTOCOL_GUID;

static struct firmware {
    int entries, stale_keys, exits;
    UINTN key;
    struct display {
        EFI_GRAPHICS_OUTPUT_PROTOCOL output;
        EFI_GRAPHICS_OUTPUT_PROTOCOL_MODE state;
        EFI_GRAPHICS_OUTPUT_MODE_INFORMATION modes[MOST_MODES];
        EFI_EDID_ACTIVE_PROTOCOL edid;
        bool is_console;
    } displays[2];
    int display_count;
    jmp_buf failure;
} firmware;

static uint8_t pool[1 << 16];
static size_t pool_used;

void *AllocatePool(UINTN size)
{
    assert_int_equal(firmware.exits, 0); /* after a first attempt only the map may be asked for */
    assert_true(pool_used + size <= sizeof pool);
    pool_used += (size + 15) / 16 * 16;
    return pool + pool_used - (size + 15) / 16 * 16;
}

void FreePool(void *memory)
{
    assert_true((uint8_t *)memory >= pool && (uint8_t *)memory < pool + pool_used);
}

void loader_fail(const CHAR16 *format, ...)
{
    (void)format;
    longjmp(firmware.failure, 1);
}

void loader_check(EFI_STATUS status, const CHAR16 *what)
{
    if (EFI_ERROR(status))
        loader_fail(what);
}

/* ---- Boot services ---- */

/* A MiB to each entry; every third is the runtime's. */
static EFI_STATUS EFIAPI get_map(UINTN *size, EFI_MEMORY_DESCRIPTOR *map, UINTN *key, UINTN *stride,
                                 UINT32 *version)
{
    UINTN room = *size;
    *size = (UINTN)firmware.entries * STRIDE;
    *stride = STRIDE;
    *version = 1;
    if (room < *size)
        return EFI_BUFFER_TOO_SMALL;
    static const UINT32 types[] = {EfiConventionalMemory, EfiBootServicesData,
                                   EfiRuntimeServicesData};
    for (int i = 0; i < firmware.entries; i++)
        *(EFI_MEMORY_DESCRIPTOR *)((char *)map + i * STRIDE) = (EFI_MEMORY_DESCRIPTOR){
            .Type = types[i % 3], .PhysicalStart = (UINT64)i * MIB, .NumberOfPages = MIB / 4096};
    *key = firmware.key;
    return EFI_SUCCESS;
}

static EFI_STATUS EFIAPI exit_services(EFI_HANDLE image, UINTN key)
{
    (void)image;
    if (firmware.exits++ < firmware.stale_keys) {
        firmware.key++;
        firmware.entries += 3;
    }
    return key == firmware.key ? EFI_SUCCESS : EFI_INVALID_PARAMETER;
}

static bool is_graphics(const EFI_GUID *guid)
{
    return memcmp(guid, &GraphicsOutputProtocol, sizeof *guid) == 0;
}

static EFI_STATUS EFIAPI locate(EFI_LOCATE_SEARCH_TYPE type, EFI_GUID *guid, void *key,
                                UINTN *count, EFI_HANDLE **handles)
{
    (void)type, (void)key;
    *handles = AllocatePool(sizeof(EFI_HANDLE[2]));
    *count = 0;
    for (int i = 0; i < firmware.display_count; i++)
        if (is_graphics(guid) || firmware.displays[i].is_console)
            (*handles)[(*count)++] = &firmware.displays[i];
    return *count ? EFI_SUCCESS : EFI_NOT_FOUND;
}

static EFI_STATUS EFIAPI open_protocol(EFI_HANDLE handle, EFI_GUID *guid, void **protocol)
{
    struct display *display = handle;
    *protocol = is_graphics(guid) ? (void *)&display->output : &display->edid;
    return is_graphics(guid) || display->edid.Edid ? EFI_SUCCESS : EFI_UNSUPPORTED;
}

static EFI_STATUS EFIAPI query_mode(EFI_GRAPHICS_OUTPUT_PROTOCOL *output, UINT32 number,
                                    UINTN *size, EFI_GRAPHICS_OUTPUT_MODE_INFORMATION **mode)
{
    *size = sizeof **mode;
    *mode = memcpy(AllocatePool(*size), &((struct display *)output)->modes[number], *size);
    return EFI_SUCCESS;
}

static EFI_STATUS EFIAPI set_mode(EFI_GRAPHICS_OUTPUT_PROTOCOL *output, UINT32 number)
{
    output->Mode->Info = &((struct display *)output)->modes[number];
    return EFI_SUCCESS;
}

static int power_on(void **state)
{
    (void)state;
    static EFI_BOOT_SERVICES services = {.GetMemoryMap = get_map,
                                         .ExitBootServices = exit_services,
                                         .LocateHandleBuffer = locate,
                                         .HandleProtocol = open_protocol};
    BS = &services;
    firmware = (struct firmware){.entries = 9};
    pool_used = 0;
    return 0;
}

static struct display *add_display(uint64_t address)
{
    struct display *display = &firmware.displays[firmware.display_count++];
    display->output = (EFI_GRAPHICS_OUTPUT_PROTOCOL){query_mode, set_mode, NULL, &display->state};
    display->state.Info = display->modes;
    display->state.FrameBufferBase = address;
    return display;
}

/* Rows are padded by 10 pixels. */
static void add_mode(struct display *display, UINT32 width, UINT32 height,
                     EFI_GRAPHICS_PIXEL_FORMAT format)
{
    display->modes[display->state.MaxMode++] = (EFI_GRAPHICS_OUTPUT_MODE_INFORMATION){
        0, width, height, format, {0xf800, 0x07e0, 0x001f, 0}, width + 10};
}

static struct boot_framebuffer chosen(bool seek_native)
{
    struct boot_framebuffer framebuffer = {0};
    if (setjmp(firmware.failure))
        return (struct boot_framebuffer){0};
    video_choose_mode(&framebuffer, seek_native);
    return framebuffer;
}

/* ---- Tests ---- */

static void a_stale_key_is_retried_with_the_new_map(void **state)
{
    (void)state;
    static struct boot_info info;
    firmware.stale_keys = 3;
    assert_int_equal(setjmp(firmware.failure), 0);
    memory_leave_firmware(NULL, &info);
    assert_int_equal(firmware.exits, 4);
    assert_int_equal(info.memory_count, 12);
    assert_int_equal(info.memory[10].address, 15 * MIB);
    assert_int_equal(info.memory[10].size, 2 * MIB);
    assert_int_equal(info.memory[10].type, BOOT_MEMORY_USABLE);
    assert_int_equal(info.memory[11].type, BOOT_MEMORY_RESERVED);
}

static void firmware_that_never_lets_go_is_a_failure(void **state)
{
    (void)state;
    static struct boot_info info;
    firmware.stale_keys = 1000;
    if (!setjmp(firmware.failure)) {
        memory_leave_firmware(NULL, &info);
        fail();
    }
    assert_in_range(firmware.exits, 2, 20);
}

static void a_padded_rgb_framebuffer_above_4_gib(void **state)
{
    (void)state;
    add_mode(add_display(448ull << 30), 1366, 768, PixelRedGreenBlueReserved8BitPerColor);
    struct boot_framebuffer expected = {448ull << 30, 1366,   768,      1376 * 4, 32,
                                        0xff,         0xff00, 0xff0000, 0};
    struct boot_framebuffer found = chosen(true);
    assert_memory_equal(&found, &expected, sizeof found);
}

static void the_console_leaves_a_mode_without_a_framebuffer(void **state)
{
    (void)state;
    add_mode(add_display(MIB), 800, 600, PixelBlueGreenRedReserved8BitPerColor);
    struct display *console = add_display(2 * MIB);
    console->is_console = true;
    add_mode(console, 1920, 1080, PixelBltOnly);
    add_mode(console, 1024, 768, PixelBitMask);
    add_mode(console, 640, 480, PixelBitMask);
    struct boot_framebuffer expected = {2ull * MIB, 1024,   768,    1034 * 2, 16,
                                        0xf800,     0x07e0, 0x001f, 0};
    struct boot_framebuffer found = chosen(true);
    assert_memory_equal(&found, &expected, sizeof found);

    console->state.FrameBufferBase = 0; /* a phantom */
    assert_int_equal(chosen(true).address, MIB);
    firmware.displays[0].modes[0].PixelFormat = PixelBltOnly;
    assert_int_equal(chosen(true).width, 0);
}

static void the_panel_gets_its_own_size_unless_in_safe_mode(void **state)
{
    (void)state;
    static UINT8 edid[128] = {[56] = 0x80, [58] = 0x71, [59] = 0x38, [61] = 0x40};
    struct display *display = add_display(MIB);
    add_mode(display, 800, 600, PixelBlueGreenRedReserved8BitPerColor);
    add_mode(display, 1920, 1080, PixelBlueGreenRedReserved8BitPerColor);
    add_mode(display, 2560, 1440, PixelBlueGreenRedReserved8BitPerColor);
    assert_int_equal(chosen(true).width, 800);
    display->edid = (EFI_EDID_ACTIVE_PROTOCOL){sizeof edid, edid};
    assert_int_equal(chosen(false).width, 800);
    assert_int_equal(chosen(true).width, 1920);
}

#define TEST(name) cmocka_unit_test_setup(name, power_on)

UNIT_TESTS(TEST(a_stale_key_is_retried_with_the_new_map),
           TEST(firmware_that_never_lets_go_is_a_failure),
           TEST(a_padded_rgb_framebuffer_above_4_gib),
           TEST(the_console_leaves_a_mode_without_a_framebuffer),
           TEST(the_panel_gets_its_own_size_unless_in_safe_mode))
