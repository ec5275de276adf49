#include "base/numbers.h"

uint32_t int_root(uint64_t value)
{
    uint64_t root = 0, bit = 1ull << 62;
    while (bit > value)
        bit >>= 2;
    for (; bit; bit >>= 2) {
        uint64_t trial = root + bit;
        root >>= 1;
        if (value >= trial) {
            value -= trial;
            root += bit;
        }
    }
    return (uint32_t)root;
}
