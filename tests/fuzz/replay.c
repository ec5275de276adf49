/* Gives files to a target as libFuzzer does, for the tests, which do without it. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/harness.h"

int main(int argc, char **argv)
{
    static uint8_t input[1 << 20];
    LLVMFuzzerInitialize(&argc, &argv);
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        FUZZ_REQUIRE(file);
        size_t size = fread(input, 1, sizeof input, file);
        FUZZ_REQUIRE(feof(file) && fclose(file) == 0);
        LLVMFuzzerTestOneInput(input, size);
    }
    return EXIT_SUCCESS;
}
