# The UEFI loader, for 64-bit and for 32-bit firmware. GNU-EFI links a shared object that relocates
# itself; objcopy then gives it a PE header.

BUILD_PACKAGES += gnu-efi
TEST_PACKAGES  += ovmf-ia32 bochs bochs-term bochsbios vgabios
LOADERS        += build/payload/bootx64.efi build/payload/bootia32.efi

EFI_HEADERS := -isystem /usr/include/efi -DGNU_EFI_USE_MS_ABI -fshort-wchar
EFI_FLAGS   := -Os -ffreestanding -fpic -fno-stack-protector -fcf-protection=none -mno-red-zone \
               -fno-asynchronous-unwind-tables -maccumulate-outgoing-args

EFI_SECTIONS := .text .sdata .data .dynamic .dynsym .rel .rela '.rel.*' '.rela.*' .reloc

# $(call efi_loader,UEFI's name for the processor,GNU-EFI's,bits,GNU-EFI's folder)
define efi_loader
build/efi$(3)/%.o: %.c
	@mkdir -p $$(@D)
	@echo "  CC    $$< ($(1))"
	@$$(CC) $$(CPPFLAGS) $$(CFLAGS) $$(EFI_HEADERS) $$(EFI_FLAGS) -m$(3) -MMD -MP -c $$< -o $$@

build/efi$(3)/%.o: %.asm
	@mkdir -p $$(@D)
	@echo "  NASM  $$< ($(1))"
	@nasm -f elf$(3) -Werror --reproducible $$< -o $$@

build/efi$(3)/loader.so: $$(call objects,efi$(3),$$(call sources,boot/uefi))
	@$$(CC) -m$(3) -nostdlib -shared -T $(4)/elf_$(2)_efi.lds $(4)/crt0-efi-$(2).o $$^ \
	    -Wl,-Bsymbolic,--no-undefined,--build-id=none,-znocombreloc,-znoexecstack,-ztext \
	    -L$(4) -lefi -lgnuefi -lgcc -o $$@

build/payload/boot$(1).efi: build/efi$(3)/loader.so scripts/mark_nx_compatible.py
	@mkdir -p $$(@D)
	@echo "  LINK  $$@"
	@SOURCE_DATE_EPOCH=0 objcopy --strip-all --target efi-app-$(2) \
	    $$(addprefix -j ,$$(EFI_SECTIONS)) $$< $$@
	@$$(PYTHON) scripts/mark_nx_compatible.py $$@
endef

$(eval $(call efi_loader,x64,x86_64,64,/usr/lib))
$(eval $(call efi_loader,ia32,ia32,32,/usr/lib32))

# On the host, a model of the firmware leads the loader where OVMF never does.
build/tests/kernel/uefi_test: $(call objects,native,boot/uefi/memory.c boot/uefi/video.c)
build/native/boot/uefi/%.o build/native/tests/kernel/uefi_test.o: CFLAGS += $(EFI_HEADERS)
build/tidy/boot/uefi/%.ok build/tidy/tests/kernel/uefi_test.ok: TIDY_FLAGS := $(EFI_HEADERS)
