# The loaders, which the sector0 command finds in build/payload.

GENERATED_HEADERS += build/generated/boot_info.inc

build/generated/boot_info.inc: boot/offsets.c base/boot_info.h
	@mkdir -p $(@D)
	@$(CC) $(CPPFLAGS) $(CFLAGS) -S $< -o $@.s
	@sed -n 's/^->//p' $@.s > $@
