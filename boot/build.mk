# The loaders, which the sector0 command finds in build/payload.

BUILD_PACKAGES    += gnu-efi
GENERATED_HEADERS += build/generated/boot_info.inc
LOADERS           := $(addprefix build/payload/,boot_sector.bin stage2.bin bootx64.efi)

build/generated/boot_info.inc: boot/offsets.c boot/layout.h base/boot_info.h
	@mkdir -p $(@D)
	@$(CC) $(CPPFLAGS) $(CFLAGS) -S $< -o $@.s
	@sed -n 's/^->//p' $@.s > $@

build/payload/boot_sector.bin build/payload/stage2.bin: build/payload/%.bin: \
    boot/bios/%.asm $(wildcard boot/bios/*.inc) build/generated/boot_info.inc
	@mkdir -p $(@D)
	@echo "  NASM  $<"
	@nasm -f bin -Werror -I. -Ibuild/generated $< -o $@

# GNU-EFI links a shared object that relocates itself; objcopy then gives it a PE header.
EFI_HEADERS := -isystem /usr/include/efi -DGNU_EFI_USE_MS_ABI -fshort-wchar
EFI_FLAGS   := -Os -ffreestanding -fpic -fno-stack-protector -fcf-protection=none -mno-red-zone \
               -fno-asynchronous-unwind-tables -maccumulate-outgoing-args

build/tidy/boot/uefi/%.ok: TIDY_FLAGS := $(EFI_HEADERS)

build/efi64/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC    $<"
	@$(CC) $(CPPFLAGS) $(CFLAGS) $(EFI_HEADERS) $(EFI_FLAGS) -MMD -MP -c $< -o $@

build/efi64/%.o: %.asm
	@mkdir -p $(@D)
	@echo "  NASM  $<"
	@nasm -f elf64 -Werror --reproducible $< -o $@

build/efi64/loader.so: $(call objects,efi64,$(call sources,boot/uefi))
	@ld -shared -Bsymbolic --no-undefined -znocombreloc -z noexecstack \
	    -T /usr/lib/elf_x86_64_efi.lds /usr/lib/crt0-efi-x86_64.o $^ -L/usr/lib -lefi -lgnuefi -o $@

build/payload/bootx64.efi: build/efi64/loader.so
	@mkdir -p $(@D)
	@echo "  LINK  $@"
	@SOURCE_DATE_EPOCH=0 objcopy --strip-all --target efi-app-x86_64 \
	    $(addprefix -j ,.text .data .dynamic .dynsym .rela '.rela.*' .reloc) $< $@
