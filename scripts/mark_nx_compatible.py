"""Sets NX_COMPAT in an EFI program, for which objcopy has no option.

Firmware that enforces memory protection refuses a program without it. The offsets are those of
Microsoft's PE format, and the same in PE32 and PE32+.
"""

import struct
import sys
from pathlib import Path

HEADER_POINTER = 0x3C
DLL_CHARACTERISTICS = 24 + 70
NX_COMPAT = 0x0100


def main(path: Path) -> None:
    program = bytearray(path.read_bytes())
    (header,) = struct.unpack_from("<I", program, HEADER_POINTER)
    struct.pack_into("<H", program, header + DLL_CHARACTERISTICS, NX_COMPAT)
    path.write_bytes(program)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
