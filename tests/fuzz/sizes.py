"""Measures the sector0 command on each kind of input, at a usual size and at ten times that."""

import argparse
import math
import random
import subprocess
import tempfile
from pathlib import Path

from demo_writer import write_demo
from grid_level import Cell, build_wad, grid_level, thing
from project import FREEDOOM2, SECTOR0
from samples_doom import picture
from map_writer import box
from wad_writer import read_wad, write_wad

STEP = 128


def grid(count):
    """Returns the side of a square, and that many places in it."""
    side = math.isqrt(count - 1) + 1
    return side, [(i % side * STEP, i // side * STEP) for i in range(count)]


def playing(folder, wad, tics=1000):
    write_demo(folder / "a.lmp", "MAP01", [(25, 0, 1, 1)] * tics, skill=3)
    return ["demo", folder / "a.lmp", "--iwad", FREEDOOM2, "--file", wad, "--time"]


def sectors(folder, count):
    side, dice = math.isqrt(count), random.Random(1)
    rows = [[Cell(floor=dice.randrange(16)) for _ in range(side)] for _ in range(side)]
    level = grid_level(rows, [thing(64, 64, 1)])
    return playing(folder, build_wad(folder / "a.wad", {"MAP01": level}))


def monsters(folder, count):
    side, places = grid(count + 1)
    things = [thing(x + 64, y + 64, 3001 if x or y else 1) for x, y in places]
    level = grid_level([[Cell()]], things, (side * STEP, side * STEP))
    wad = build_wad(folder / "a.wad", {"MAP01": level})
    survival = ("DEHACKED", b"Misc 0\nInitial Health = 1000000")
    return playing(folder, write_wad(wad, [*read_wad(wad), survival]))


def lumps(folder, count):
    sprites = [(f"{i:04X}A0", picture()) for i in range(count)]
    wad = write_wad(folder / "a.wad", [("S_START", b""), *sprites, ("S_END", b"")])
    return ["shot", wad, "-o", folder / "a.png"]


def tics(folder, count):
    return playing(folder, write_wad(folder / "a.wad", []), count)


def patch_lines(folder, count):
    sections = [f"Frame {i % 967}\nDuration = 3\nText 4 4\nTROOTROO\n[STRINGS]\nGOTARMOR = {i}\n"
                for i in range(count // 6)]
    (folder / "a.deh").write_text("".join(sections))
    return ["check", folder / "a.deh"]


def walls(folder, count):
    side, places = grid(count // 4 - 1)
    end = side * STEP
    rings = [[(-64, -64), (-64, end), (end, end), (end, -64)]]
    rings += [[(x, y), (x + 40, y + 8), (x + 32, y + 48), (x - 8, y + 40)] for x, y in places]
    lines = [f"{x} {y} {ring[(i + 1) % 4][0]} {ring[(i + 1) % 4][1]} 0 0 0 128 1 1 1 0 0 0 0\n"
             for ring in rings for i, (x, y) in enumerate(ring)]
    (folder / "a.map").write_text(f"{len(lines)} -32 -32 41 16\n" + "".join(lines))
    return ["shot", folder / "a.map", "-o", folder / "a.png"]


def brushes(folder, count):
    side, places = grid(count - 6)
    low, high = (-64, -64, 0), (side * STEP, side * STEP, 128)
    solids = [((x, y, 0), (x + 48, y + 48, 32 + (x * 7 + y * 3) // STEP % 5 * 24))
              for x, y in places]
    for axis in range(3):
        for plane in low[axis] - 16, high[axis]:
            solids.append(([*low[:axis], plane, *low[axis + 1:]],
                           [*high[:axis], plane + 16, *high[axis + 1:]]))
    points = [("info_player_start", -32, -32)] + [("light", x + 88, y + 88) for x, y in places[::7]]
    (folder / "a.map").write_text(
        '{\n"classname" "worldspawn"\n' + "".join(box(*solid, "wall 0 0 0 1 1") for solid in solids)
        + "}\n" + "".join('{\n"classname" "%s"\n"origin" "%d %d 64"\n}\n' % row for row in points))
    return ["compile", folder / "a.map"]


def triangles(folder, count):
    def corner(x, z):
        height = math.sin(x / 300) + math.cos(z / 500) - 4
        return f"{x / 64} {height:.3f} {-z / 64} {x / 128} {z / 128} "

    lines = [f"0 {corner(x, z)}{corner(*third)}{corner(x + STEP, z + STEP)}0 1 0\n"
             for x, z in grid(count // 2)[1] for third in ((x + STEP, z), (x, z + STEP))]
    (folder / "a.map").write_text(f"1 {len(lines)}\n" + "".join(lines) + "1 a.bmp\na.mp3\n")
    return ["compile", folder / "a.map"]


USUAL = {sectors: 400, monsters: 300, lumps: 3000, tics: 10_000, patch_lines: 3000, walls: 1000,
         brushes: 1000, triangles: 1000}


def measure(make, count):
    with tempfile.TemporaryDirectory() as folder:
        command = [SECTOR0, *make(Path(folder), count)]
        done = subprocess.run(["/usr/bin/time", "-f", "%U %S %M", *command],
                              capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    user, system, peak = map(float, done.stderr.split()[-3:])
    return f"{count:,} | {user + system:.2f} s, {peak / 1024:.0f} MiB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("kinds", nargs="*", default=[make.__name__ for make in USUAL])
    options = parser.parse_args()
    for make, usual in USUAL.items():
        if make.__name__ in options.kinds:
            print(f"| {make.__name__} | {measure(make, usual)} |",
                  f"{measure(make, usual * options.times)} |", flush=True)


if __name__ == "__main__":
    main()
