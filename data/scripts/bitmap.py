"""Encodes texels as an 8-bit BMP file, and as the plain indices that are linked in."""

import struct

from paint import Texel
from palette import RAMPS, colours

COLOURS = colours()
LENGTHS = {name: length for name, length, _ in RAMPS}
STARTS = {name: sum(list(LENGTHS.values())[:position]) for position, name in enumerate(LENGTHS)}
FILE_HEADER = struct.Struct("<2sI4xI")
INFO_HEADER = struct.Struct("<IiiHH16xI4x")


def palette_index(texel: Texel) -> int:
    ramp, brightness = texel
    return STARTS[ramp] + round(min(max(brightness, 0.0), 1.0) * (LENGTHS[ramp] - 1))


def encode_plain(texels: list[Texel], width: int) -> bytes:
    """Takes rows from the bottom up. Gives the width, the height and the rows from the top down."""
    indices = bytes(map(palette_index, texels))
    rows = [indices[start : start + width] for start in range(0, len(indices), width)]
    return struct.pack("<2I", width, len(rows)) + b"".join(reversed(rows))


def encode(texels: list[Texel], width: int) -> bytes:
    """Takes rows from the bottom up, a multiple of four wide. Only the colours in use are kept."""
    indices = [palette_index(texel) for texel in texels]
    used = {index: position for position, index in enumerate(sorted(set(indices)))}
    table = b"".join(COLOURS[index][::-1] + b"\0" for index in used)
    start = FILE_HEADER.size + INFO_HEADER.size + len(table)
    return (
        FILE_HEADER.pack(b"BM", start + len(indices), start)
        + INFO_HEADER.pack(INFO_HEADER.size, width, len(indices) // width, 1, 8, len(used))
        + table
        + bytes(used[index] for index in indices)
    )
