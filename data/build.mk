# Makes what is linked in: see README.md. To link in another file, add it to BUILTIN_FILES; it is
# then served as builtin:NAME.

DATA_PYTHON := $(PYTHON) -B

BUILTIN_FILES     += build/data/PALETTE.LMP
GENERATED_HEADERS += build/generated/font.inc

build/generated/font.inc: data/scripts/font.py data/font.txt
	@mkdir -p $(@D)
	$(DATA_PYTHON) $^ > $@

build/data/PALETTE.LMP: data/scripts/palette.py
	@mkdir -p $(@D)
	$(DATA_PYTHON) $< $@

# The list is expanded late, so that any build.mk may add to it.
.SECONDEXPANSION:
build/generated/builtin_files.c: data/scripts/embed.py $$(BUILTIN_FILES)
	@mkdir -p $(@D)
	@echo "  EMBED $@"
	@$(DATA_PYTHON) $^ > $@
