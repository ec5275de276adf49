# The UEFI loader, for 64-bit and for 32-bit firmware. GNU-EFI links a shared object that relocates
# itself; objcopy then gives it a PE header.

TEST_PACKAGES  += ovmf-ia32 bochs bochs-term bochsbios vgabios
LOADERS        += build/payload/bootx64.efi build/payload/bootia32.efi
GATHERED       += build/efi32/loader.so build/efi64/loader.so

# Debian installs GNU-EFI for the host's processor only. Other hosts unpack the PC's package.
ifeq ($(HOST),amd64)
BUILD_PACKAGES += gnu-efi
GNU_EFI        := /usr
else
GNU_EFI           := build/gnu-efi/usr
GENERATED_HEADERS += $(GNU_EFI)
$(GNU_EFI):
	scripts/unpack-package gnu-efi amd64 $(@D)
endif

EFI_HEADERS := -isystem $(GNU_EFI)/include/efi -DGNU_EFI_USE_MS_ABI -fshort-wchar
EFI_FLAGS   := -Os -ffreestanding -fpic -fno-stack-protector -fcf-protection=none -mno-red-zone \
               -fno-asynchronous-unwind-tables -maccumulate-outgoing-args

EFI_SECTIONS := .text .sdata .data .dynamic .dynsym .rel .rela '.rel.*' '.rela.*' .reloc

# $(call efi_loader,UEFI's name for the processor,GNU-EFI's,bits,GNU-EFI's folder)
define efi_loader
build/efi$(3)/%.o: %.c | generated-headers
	@mkdir -p $$(@D)
	@echo "  CC    $$< ($(1))"
	@$$(X86_CC) $$(CPPFLAGS) $$(CFLAGS) $$(EFI_HEADERS) $$(EFI_FLAGS) -m$(3) -MMD -MP -c $$< -o $$@

build/efi$(3)/%.o: %.asm
	@mkdir -p $$(@D)
	@echo "  NASM  $$< ($(1))"
	@nasm -f elf$(3) -Werror --reproducible $$< -o $$@

build/efi$(3)/loader.so: $$(call objects,efi$(3),$$(call sources,boot/uefi))
	@$$(X86_CC) -m$(3) -nostdlib -shared -T $(4)/elf_$(2)_efi.lds $(4)/crt0-efi-$(2).o $$^ \
	    -Wl,-Bsymbolic,--no-undefined,--build-id=none,-znocombreloc,-znoexecstack,-ztext \
	    -L$(4) -lefi -lgnuefi -lgcc -o $$@

build/payload/boot$(1).efi: build/efi$(3)/loader.so scripts/mark_nx_compatible.py
	@mkdir -p $$(@D)
	@echo "  LINK  $$@"
	@SOURCE_DATE_EPOCH=0 $(CROSS)objcopy --strip-all --target efi-app-$(2) \
	    $$(addprefix -j ,$$(EFI_SECTIONS)) $$< $$@
	@$$(PYTHON) scripts/mark_nx_compatible.py $$@
endef

$(eval $(call efi_loader,x64,x86_64,64,$(GNU_EFI)/lib))
$(eval $(call efi_loader,ia32,ia32,32,$(GNU_EFI)/lib32))

# On the host, a model of the firmware leads the loader where OVMF never does.
build/tests/kernel/uefi_test: $(call objects,native,boot/uefi/memory.c boot/uefi/video.c)
build/native/boot/uefi/%.o build/native/tests/kernel/uefi_test.o: CFLAGS += $(EFI_HEADERS)
build/tidy/boot/uefi/%.ok build/tidy/tests/kernel/uefi_test.ok: TIDY_FLAGS := $(EFI_HEADERS)
