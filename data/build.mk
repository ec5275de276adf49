build/generated/builtin_files.c: data/no_builtin_files.c
	@mkdir -p $(@D)
	cp $< $@
