"""Makes small levels out of a grid of sectors. zdbsp builds their nodes and blockmaps."""

import subprocess
from dataclasses import dataclass

from wad_writer import NO_SIDE, pack, write_wad

BLOCKS, BLOCKS_MONSTERS, TWO_SIDED, SECRET, BLOCKS_SOUND = 1, 2, 4, 32, 64
EVERY_SKILL, DEAF = 7, 8


@dataclass
class Cell:
    floor: int = 0
    ceiling: int = 160
    special: int = 0
    tag: int = 0
    flat: bytes = b"FLAT1"
    roof: bytes = b"FLAT1"
    light: int = 160


@dataclass
class Border:
    """The line between two cells, or round the outside."""
    special: int = 0
    tag: int = 0
    flags: int = 0
    turned: bool = False
    lower: bytes = b"STARTAN2"


def thing(x, y, kind, degrees=0, options=EVERY_SKILL):
    return int(x), int(y), degrees, kind, options


def grid_level(rows, things, size=(128, 128), border=lambda here, there: Border(),
               shift=lambda: 0):
    """`rows` of cells go from south to north. `border` is asked about each pair of neighbours, of
    which the second is None outside, and `shift` moves each coordinate of each corner."""
    width, height = len(rows[0]), len(rows)
    corners = [(x * size[0] + shift(), y * size[1] + shift())
               for y in range(height + 1) for x in range(width + 1)]
    lines, sides = [], []

    def add_line(start, end, *places):
        cells = [rows[y][x] for x, y in places]
        kind = border(*(cells + [None])[:2])
        if kind.turned and len(places) == 2:
            start, end, places = end, start, places[::-1]
        numbers = [len(sides), len(sides) + 1 if len(places) == 2 else NO_SIDE]
        middle, flags = (b"-", TWO_SIDED) if len(places) == 2 else (b"STARTAN2", BLOCKS)
        sides.extend((0, 0, b"STARTAN2", kind.lower, middle, y * width + x) for x, y in places)
        lines.append((*(y * (width + 1) + x for x, y in (start, end)), flags | kind.flags,
                      kind.special, kind.tag, *numbers))

    for y in range(height):
        for x in range(width):
            add_line((x, y), (x, y + 1), (x, y), *([(x - 1, y)] if x else []))
            add_line((x + 1, y), (x, y), (x, y), *([(x, y - 1)] if y else []))
            if x == width - 1:
                add_line((width, y + 1), (width, y), (x, y))
            if y == height - 1:
                add_line((x, height), (x + 1, height), (x, y))
    sectors = [(c.floor, c.ceiling, c.flat, c.roof, c.light, c.special, c.tag)
               for row in rows for c in row]
    return {"THINGS": pack("5h", things), "LINEDEFS": pack("7H", lines),
            "SIDEDEFS": pack("2h8s8s8sH", sides), "VERTEXES": pack("2h", corners),
            "SECTORS": pack("2h8s8s3h", sectors)}


def build_wad(path, levels, reject="--zero-reject"):
    """`levels` maps names to what grid_level returns."""
    lumps = [lump for name, level in levels.items() for lump in [(name, b""), *level.items()]]
    draft = write_wad(path.with_suffix(".draft"), lumps)
    subprocess.run(["zdbsp", reject, "--no-prune", "-o", path, draft], check=True,
                   capture_output=True)
    return path
