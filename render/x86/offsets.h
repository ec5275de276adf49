/* Hands numbers from C to NASM. A file render/x86/NAME_offsets.c that says
 *
 *     OFFSETS
 *     {
 *         FIELD(span, length);
 *         SIZE(span);
 *         CONSTANT(FLAT_SIDE);
 *     }
 *
 * becomes "render/x86/NAME_offsets.inc", which defines span.length, span_size and FLAT_SIDE. The
 * compiler prints each number into a comment of its output, and render/build.mk picks those out. */
#pragma once

#include <stddef.h>

#define OFFSETS __attribute__((used)) static void offsets(void)

#define NASM_DEFINE(name, value) __asm__ volatile("#nasm " name " %c0" : : "i"(value))

#define FIELD(tag, field) NASM_DEFINE(#tag "." #field, offsetof(struct tag, field))
#define SIZE(tag)         NASM_DEFINE(#tag "_size", sizeof(struct tag))
#define CONSTANT(name)    NASM_DEFINE(#name, name)
