/* Finds a framebuffer that outlives the firmware, through the Graphics Output Protocol (section
 * 12.9). It is set to the panel's own size, where the firmware knows that. */
#include "boot/uefi/loader.h"

typedef EFI_GRAPHICS_OUTPUT_PROTOCOL graphics_output;
typedef EFI_GRAPHICS_OUTPUT_MODE_INFORMATION mode_information;

struct size {
    UINT32 width, height;
};

/* Marks the displays that the firmware's console appears on. */
static EFI_GUID console_device = {
    0xd3b36f2c, 0xd551, 0x11d4, {0x9a, 0x46, 0x00, 0x90, 0x27, 0x3f, 0xc1, 0x4d}};

static bool has_framebuffer(const graphics_output *output)
{
    return output->Mode && output->Mode->Info && output->Mode->FrameBufferBase &&
           output->Mode->Info->PixelFormat < PixelBltOnly;
}

/* The first detailed timing of an EDID is the panel's own (VESA E-EDID 1.4, section 3.10.2). */
static struct size native_size(EFI_HANDLE display)
{
    enum { FIRST_TIMING = 54, EDID_SIZE = 128 };
    EFI_GUID guid = EFI_EDID_ACTIVE_PROTOCOL_GUID;
    EFI_EDID_ACTIVE_PROTOCOL *edid;
    if (EFI_ERROR(BS->HandleProtocol(display, &guid, (void **)&edid)) ||
        edid->SizeOfEdid < EDID_SIZE || !edid->Edid)
        return (struct size){0};
    const UINT8 *timing = edid->Edid + FIRST_TIMING;
    return (struct size){timing[2] | timing[4] >> 4 << 8, timing[5] | timing[7] >> 4 << 8};
}

static bool has_size(const mode_information *mode, struct size size)
{
    return mode->HorizontalResolution == size.width && mode->VerticalResolution == size.height;
}

/* A mode of the native size comes first, then the present one, then the largest. */
static void set_best_mode(graphics_output *output, struct size native)
{
    bool usable = has_framebuffer(output);
    if (!output->Mode || (usable && (!native.width || has_size(output->Mode->Info, native))))
        return;
    UINT32 best = 0, best_worth = 0;
    for (UINT32 number = 0; number < output->Mode->MaxMode; number++) {
        mode_information *mode;
        UINTN size;
        if (EFI_ERROR(output->QueryMode(output, number, &size, &mode)))
            continue;
        UINT32 area = mode->HorizontalResolution * mode->VerticalResolution;
        UINT32 worth = has_size(mode, native) ? UINT32_MAX : usable ? 0 : area;
        if (mode->PixelFormat < PixelBltOnly && worth > best_worth) {
            best = number;
            best_worth = worth;
        }
        FreePool(mode);
    }
    if (best_worth)
        output->SetMode(output, best);
}

static graphics_output *find_output(EFI_GUID *among, bool seek_native)
{
    EFI_HANDLE *handles;
    UINTN count;
    if (EFI_ERROR(BS->LocateHandleBuffer(ByProtocol, among, NULL, &count, &handles)))
        return NULL;
    graphics_output *found = NULL;
    for (UINTN i = 0; i < count && !found; i++) {
        graphics_output *output;
        if (EFI_ERROR(BS->HandleProtocol(handles[i], &GraphicsOutputProtocol, (void **)&output)))
            continue;
        set_best_mode(output, seek_native ? native_size(handles[i]) : (struct size){0});
        if (has_framebuffer(output))
            found = output;
    }
    FreePool(handles);
    return found;
}

static EFI_PIXEL_BITMASK channel_masks(const mode_information *mode)
{
    if (mode->PixelFormat == PixelRedGreenBlueReserved8BitPerColor)
        return (EFI_PIXEL_BITMASK){0x0000ff, 0x00ff00, 0xff0000, 0xff000000};
    if (mode->PixelFormat == PixelBlueGreenRedReserved8BitPerColor)
        return (EFI_PIXEL_BITMASK){0xff0000, 0x00ff00, 0x0000ff, 0xff000000};
    return mode->PixelInformation;
}

void video_choose_mode(struct boot_framebuffer *framebuffer, bool seek_native)
{
    graphics_output *output = find_output(&console_device, seek_native);
    if (!output)
        output = find_output(&GraphicsOutputProtocol, seek_native);
    if (!output)
        loader_fail(L"no display has a linear framebuffer");

    const mode_information *mode = output->Mode->Info;
    EFI_PIXEL_BITMASK masks = channel_masks(mode);
    uint32_t all = masks.RedMask | masks.GreenMask | masks.BlueMask | masks.ReservedMask;
    uint32_t pixel_bytes = all >> 24 ? 4 : all >> 16 ? 3 : 2;
    *framebuffer = (struct boot_framebuffer){
        .address = output->Mode->FrameBufferBase,
        .width = mode->HorizontalResolution,
        .height = mode->VerticalResolution,
        .pitch = mode->PixelsPerScanLine * pixel_bytes,
        .bits_per_pixel = 8 * pixel_bytes,
        .red_mask = masks.RedMask,
        .green_mask = masks.GreenMask,
        .blue_mask = masks.BlueMask,
    };
}
