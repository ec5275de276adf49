"""Prints the files named as arguments as the C table of base/builtin.h."""

import sys
from pathlib import Path

BYTES_PER_LINE = 64
ESCAPES = [f"\\{byte:o}" for byte in range(256)]


def literal(data: bytes) -> str:
    """A string literal compiles far faster than a list of numbers, and brings the zero byte."""
    lines = (data[start : start + BYTES_PER_LINE] for start in range(0, len(data), BYTES_PER_LINE))
    return '""' + "".join('\n"' + "".join(ESCAPES[byte] for byte in line) + '"' for line in lines)


def main() -> None:
    print('#include "base/builtin.h"')
    print("const struct builtin_file builtin_files[] = {")
    for path in map(Path, sys.argv[1:]):
        data = path.read_bytes()
        print(f'{{"{path.name}", {{(const uint8_t *){literal(data)}, {len(data)}}}}},')
    print("{0}};")


if __name__ == "__main__":
    main()
