"""Prints the tables of base/angle.h as C.

Demos stay in sync only with DOOM's own values, so these formulas repeat its slightly wrong pi and
its roundings to single precision.
"""

import math
import struct

TURN = 2 * 3.141592657
STEPS = 8192


def single(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def sine(i: int) -> float:
    return 65536 * math.sin(single((i + 0.5) * TURN / STEPS))


def tangent(i: int) -> float:
    return single(65536 * math.tan(single((i - STEPS // 4 + 0.5) * TURN / STEPS)))


def arctangent(i: int) -> float:
    return single(4294967295 * single(math.atan(i / 2048) / TURN))


def main() -> None:
    print('#include "base/angle.h"')
    for name, entry, count in [
        ("fixed angle_sines", sine, STEPS * 5 // 4),
        ("fixed angle_tangents", tangent, STEPS // 2),
        ("angle angle_arctangents", arctangent, 2049),
    ]:
        print(f"const {name}[] = {{", *(f"{int(entry(i))}," for i in range(count)), "};", sep="\n")


if __name__ == "__main__":
    main()
