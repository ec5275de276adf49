"""The generated tables are DOOM's, to the bit."""

import re
import struct
import zlib

from project import BUILD


def test_checksums():
    tables = re.findall(r"\{(.*?)\}", (BUILD / "generated/trig_tables.c").read_text(), re.S)
    words = [[int(n) for n in re.findall(r"-?\d+", table)] for table in tables]
    sums = [zlib.crc32(struct.pack(f"<{len(table)}i", *table)) for table in words]
    assert sums == [0x2FE055DA, 0x35F9664B, 0xEE42AB92]
