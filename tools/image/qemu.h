/* Boots an image in QEMU, with COM1 on the terminal. */
#pragma once

#include "base/error.h"

struct qemu_options {
    bool uefi;
    bool emulate; /* even where KVM is usable */
    bool debug;   /* wait for gdb before the first instruction */
};

/* QEMU takes the place of this process, so this returns only if it fails. The descriptor must stay
 * open across exec. */
bool qemu_boot(int image, struct qemu_options options, struct error *error);
