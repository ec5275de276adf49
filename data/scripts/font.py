"""Turns the picture of the font (the argument) into the rows of render/font.c's table."""

import re
import sys
from pathlib import Path

GLYPH_HEIGHT = 8
PICTURE_ROW = re.compile(r"([.#]{5} *)+")
BITS = str.maketrans(".#", "01")


def main() -> None:
    lines = Path(sys.argv[1]).read_text().splitlines()
    rows = [line.split() for line in lines if PICTURE_ROW.fullmatch(line)]
    for top in range(0, len(rows), GLYPH_HEIGHT):
        for glyph in zip(*rows[top : top + GLYPH_HEIGHT], strict=True):
            masks = (int(row.translate(BITS).ljust(8, "0"), 2) for row in glyph)
            print("{", *(f"{mask:#04x}," for mask in masks), "},")


if __name__ == "__main__":
    main()
