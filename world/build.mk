# Map text and the compiler are for the host alone, where every processor has SSE2. It is faster
# than the x87, and rounds as a 64-bit build does. The kernel links wad2.c, to check such files.
build/i386/world/brush/%.o build/i386/world/triangle/%.o build/i386/tools/compile/%.o: \
    I386_FLAGS += -march=pentium4 -mfpmath=sse
build/i386/world/brush/wad2.o: I386_FLAGS := $(I386_FLAGS)
$(foreach build,i386 native host,build/$(build)/world/brush/%.o build/$(build)/world/triangle/%.o): \
    CPPFLAGS += -D_GNU_SOURCE
