"""MAP, BSP and BMP files as people bring them, through the sector0 command."""

import random

import numpy
import pytest
from PIL import Image

from camera import shoot
from project import SANITIZED, sector0

ROOM = """4 128 128 64 32
0 0 0 256 0 0 0 128 1 2 3 0 0 0 0
0 256 256 256 0 0 0 128 1 2 3 0 0 0 0
256 256 256 0 0 0 0 128 1 2 3 0 0 0 0
256 0 0 0 0 0 0 128 1 2 3 0 0 0 0
"""


def tree(*children):
    """ROOM as a BSP file, given each wall's left and right."""
    header, *walls = ROOM.splitlines()
    return "\n".join([header, *map(" ".join, zip(walls, children))])


def compiled(folder, data):
    (folder / "in.map").write_bytes(data)
    sector0("makebsp", folder / "in.map", folder / "out.bsp", program=SANITIZED)
    return (folder / "out.bsp").read_text()


def view(path, at="128,128,64,90"):
    return shoot(path.parent, path, "--at", at).astype(int)


@pytest.fixture
def room(tmp_path):
    """ROOM among its textures: a red wall, a green floor and a blue ceiling."""
    Image.new("RGB", (50, 70), (200, 0, 0)).save(tmp_path / "WALL01.BMP")
    Image.new("RGB", (200, 100), (0, 200, 0)).quantize().save(tmp_path / "floor02.bmp")
    Image.new("RGB", (1, 1), (0, 0, 200)).save(tmp_path / "Floor03.Bmp")
    (tmp_path / "room.map").write_text(ROOM)
    return tmp_path / "room.map"


def test_a_convex_room_becomes_a_chain(tmp_path):
    assert compiled(tmp_path, ROOM.encode()) == tree("-1 1", "-1 2", "-1 3", "-1 -1") + "\n"


@pytest.mark.parametrize("text", [
    ROOM.replace("\n", "\r\n") + "\x1a",
    ROOM.replace("\n", "\r"),
    "\ufeff" + ROOM.replace(" ", " \t").rstrip(),
    "\n// A room\n" + ROOM.replace("\n", "  \n\n"),
    ROOM.replace("256", "256.0"),
])
def test_the_way_a_file_was_saved_does_not_matter(tmp_path, text):
    assert compiled(tmp_path, text.encode()) == compiled(tmp_path, ROOM.encode())


@pytest.mark.parametrize("text, message", [
    ("", "1: the file is empty"),
    (ROOM.replace("4 128", "128", 1), "1: a wall list opens with 5 numbers"),
    (ROOM.replace("4", "2000000000", 1), "1: the count of walls should be"),
    (ROOM.replace("4", "5", 1), "5: the file ends after 4 of its 5 walls"),
    (ROOM.replace("4", "3", 1), "5: the first line counts 3 walls, but more follow"),
    (ROOM[:-3], "5: a wall of a MAP file has 15 numbers, but this line has 14"),
    (ROOM.replace("0 256 256 256", "0 256 x 256"), "3: x2 should be a number, not 'x'"),
    (ROOM.replace("0 0 0 256", "0 0 0 99999"), "2: y2 should be from -32767 to 32767"),
    (ROOM.replace("0 0 0 256", "0 0 0 0"), "2: the wall has no length"),
    (ROOM.replace("0 0 0 256", "0 -20000 0 20000"), "2: the wall runs more than 32767"),
    (ROOM.replace("0 128", "0 -1"), "2: the front floor (h1) is above"),
    (tree("-1 1", "-1 2", "-1 4", "-1 -1"), "4: there is no wall 4"),
    (tree("-1 1", "-1 2", "-1 3", "1 -1"), "5: wall 1 is in the tree already"),
    (tree("-1 1", "-1 -1", "-1 3", "2 -1"), "4: wall 2 cannot be reached"),
])
def test_bad_input_is_named_and_the_old_output_kept(tmp_path, text, message):
    source, output = tmp_path / "bad.map", tmp_path / "out.bsp"
    source.write_text(text)
    output.write_text("old")
    done = sector0("makebsp", source, output, status=1, program=SANITIZED)
    assert f"{source}:{message}" in done.stderr
    assert output.read_text() == "old"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_utf16_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "a.map").write_text(ROOM, encoding=encoding)
    assert "UTF-16" in sector0("makebsp", "a.map", "a.bsp", status=1, cwd=tmp_path).stderr


def test_the_input_is_not_overwritten(room):
    sector0("makebsp", room, room, status=1)
    assert room.read_text() == ROOM


@pytest.mark.parametrize("reach", [3, 300, 16383])
def test_walls_that_cross_and_overlap_still_load(tmp_path, reach):
    dice = random.Random(reach)
    lines = []
    while len(lines) < 60:
        ends = [dice.randint(-reach, reach) for _ in range(4)]
        if ends[:2] != ends[2:]:
            lines.append("%d %d %d %d 0 %d 64 128 1 1 1 2 2 0 0" % (*ends, dice.choice([8, 64])))
    compiled(tmp_path, "\n".join(["60 0 0 41 0", *lines]).encode())
    for name in ("in.map", "out.bsp"):
        assert "sectors" in sector0("check", tmp_path / name, program=SANITIZED).stdout


def test_textures_of_any_size_and_letter_case_keep_their_hues(room):
    picture = view(room)
    for row, channel in ((100, 0), (199, 1), (0, 2)):
        colour = picture[row, 160]
        assert colour[channel] > 100 and colour.sum() == colour[channel]


@pytest.mark.parametrize("children", [
    ("-1 1", "-1 2", "-1 3", "-1 -1"),
    ("3 0", "0 0", "1 0", "2 0"),
])
def test_another_builders_tree_looks_like_its_map(room, children):
    (room.parent / "room.bsp").write_text(tree(*children))
    assert (view(room.parent / "room.bsp") == view(room)).all()


def test_textures_run_on_across_splits(room):
    """A wall in two parts, each with its offset, looks like the whole."""
    noise = numpy.random.default_rng(1).integers(0, 4, (70, 50), dtype=numpy.uint8) * 80
    Image.fromarray(noise).save(room.parent / "WALL01.BMP")
    whole = view(room)
    parts = [f"{a} 256 {b} 256 0 0 0 128 1 2 3 0 0 {a} 0\n" for a, b in ((0, 77), (77, 256))]
    lines = ROOM.replace("4", "5", 1).splitlines(keepends=True)
    room.write_text("".join(lines[:2] + parts + lines[3:]))
    assert (view(room) != whole).any(axis=2).mean() < 0.03


@pytest.mark.parametrize("repeats", [(2, 1), (3, 2), (4, 4), (5, 7)])
def test_a_floor_has_one_texel_to_a_unit_whatever_its_size(room, repeats):
    """A tile repeated to 64 x 64, which the span drawers take, looks as it does at other sizes."""
    tile = numpy.random.default_rng(1).integers(0, 4, (4, 4), dtype=numpy.uint8) * 80
    views = []
    for across, down in (4, 4), (repeats[0] * 3, repeats[1]):
        texels = numpy.tile(numpy.kron(tile, numpy.ones((4, 4), numpy.uint8)), (down, across))
        Image.fromarray(texels).save(room.parent / "floor02.bmp")
        views.append([view(room, at) for at in ("30,20,50,70", "200,100,50,170")])
    assert (numpy.array(views[0]) != views[1]).any(axis=3).mean() < 0.01


def test_a_start_outside_the_walls_is_named(room):
    assert sector0("check", room).stderr == ""
    room.write_text(ROOM.replace("128 128", "300 128", 1))
    assert "no solid walls go round the start, at 300 128" in sector0("check", room).stderr


def test_a_missing_texture_is_named_once(room):
    (room.parent / "WALL01.BMP").unlink()
    assert sector0("check", room).stderr.count("WALL01.BMP is missing") == 1


@pytest.mark.parametrize("size", [0, 20, 2000])
def test_a_texture_that_is_cut_short_is_named(room, size):
    texture = room.parent / "WALL01.BMP"
    texture.write_bytes(texture.read_bytes()[:size])
    assert f"{texture}: " in sector0("check", room, status=1, program=SANITIZED).stderr
