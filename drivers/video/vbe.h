/* The modes that a video BIOS can set: the VGA's 12h and 13h, and those of VBE 2.0 or later that
 * have a linear framebuffer. */
#pragma once

#include <stdbool.h>

#include "base/boot_info.h"

struct video_bios {
    void (*call)(struct bios_registers *registers); /* INT 10h */
    uint32_t buffer;                                /* 1 KiB that real mode can reach */
};

struct vbe_mode {
    uint16_t number;
    struct boot_framebuffer framebuffer;
    bool lacks_vga_ports; /* or so it claims */
};

/* Returns how many it found. The first is mode 13h. */
int vbe_list_modes(const struct video_bios *bios, struct vbe_mode *modes, int room);

bool vbe_set_mode(const struct video_bios *bios, const struct vbe_mode *mode);

/* For an 8-bit mode: through the BIOS if the mode asks for that and it can, else by ports. */
void vbe_set_palette(const struct video_bios *bios, const struct vbe_mode *mode,
                     const uint8_t colours[256][3]);
