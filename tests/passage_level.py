"""A small DOOM level with things that move, for converting."""

from grid_level import Border, Cell, build_wad, grid_level, thing


def write_passage(folder):
    """A start, a door, a hall, and a lift that is called from the hall."""
    start, door, hall, lift = Cell(), Cell(ceiling=0), Cell(), Cell(floor=64, tag=7)

    def border(*cells):
        if any(cell is door for cell in cells) and cells[1]:
            return Border(special=1, turned=cells[0] is door)
        return Border(special=62, tag=7, turned=True) if cells[0] is lift and cells[1] else Border()

    level = grid_level([[start, door, hall, lift]], [thing(64, 64, 1)], border=border)
    return build_wad(folder / "passage.wad", {"MAP01": level})
