/* Finds a framebuffer that outlives the firmware, through the Graphics Output Protocol (section
 * 12.9). The mode that the firmware chose is kept if it can be: it is usually the panel's own. */
#include "boot/uefi/loader.h"

typedef EFI_GRAPHICS_OUTPUT_PROTOCOL graphics_output;
typedef EFI_GRAPHICS_OUTPUT_MODE_INFORMATION mode_information;

/* Marks the displays that the firmware's console appears on. */
static EFI_GUID console_device = {
    0xd3b36f2c, 0xd551, 0x11d4, {0x9a, 0x46, 0x00, 0x90, 0x27, 0x3f, 0xc1, 0x4d}};

static bool has_framebuffer(const graphics_output *output)
{
    return output->Mode && output->Mode->Info && output->Mode->FrameBufferBase &&
           output->Mode->Info->PixelFormat < PixelBltOnly;
}

static void set_largest_linear_mode(graphics_output *output)
{
    UINT32 best = 0, best_area = 0;
    for (UINT32 number = 0; output->Mode && number < output->Mode->MaxMode; number++) {
        mode_information *mode;
        UINTN size;
        if (EFI_ERROR(output->QueryMode(output, number, &size, &mode)))
            continue;
        UINT32 area = mode->HorizontalResolution * mode->VerticalResolution;
        if (mode->PixelFormat < PixelBltOnly && area > best_area) {
            best = number;
            best_area = area;
        }
        FreePool(mode);
    }
    if (best_area)
        output->SetMode(output, best);
}

static graphics_output *find_output(EFI_GUID *among)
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
        if (!has_framebuffer(output))
            set_largest_linear_mode(output);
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

void video_choose_mode(struct boot_framebuffer *framebuffer)
{
    graphics_output *output = find_output(&console_device);
    if (!output)
        output = find_output(&GraphicsOutputProtocol);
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
