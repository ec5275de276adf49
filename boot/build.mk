# The loaders, which the sector0 command finds in build/payload.

GENERATED_HEADERS += build/generated/boot_info.inc
LOADERS           := $(addprefix build/payload/,boot_sector.bin cd_start.bin stage2.bin)

build/generated/boot_info.inc: boot/offsets.c boot/layout.h base/boot_info.h
	@mkdir -p $(@D)
	@$(X86_CC) $(CPPFLAGS) $(CFLAGS) -S $< -o $@.s
	@sed -n 's/^->//p' $@.s > $@

$(LOADERS): build/payload/%.bin: \
    boot/bios/%.asm $(wildcard boot/bios/*.inc) build/generated/boot_info.inc
	@mkdir -p $(@D)
	@echo "  NASM  $<"
	@nasm -f bin -Werror -I. -Ibuild/generated $< -o $@

include boot/uefi/build.mk
