"""PWADs as later editors save them: without nodes, and with PNG images for pictures."""

import io
import struct
import zlib

import numpy
import pytest
from PIL import Image

from camera import shoot
from project import FREEDOOM2, SANITIZED, sector0
from wad_writer import corridor, level_lumps, patch, read_wad, write_level

IWAD = read_wad(FREEDOOM2)
PALETTE = dict(IWAD)["PLAYPAL"][:768]
BUILT = ("SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP")


def view(path):
    return shoot(path.parent, FREEDOOM2, path, program=SANITIZED,
                 may_warn=lambda line: "lump" not in line and "missing" not in line)


@pytest.mark.parametrize("name, left", [
    ("MAP01", {}),
    ("MAP07", dict.fromkeys(BUILT, b"")),
    ("MAP12", {"SSECTORS": b"ZGLN and more", "NODES": b""}),
    ("MAP02", {"NODES": b"XGL3 and more"}),
])
def test_a_level_without_ordinary_nodes_looks_as_it_does_with_them(tmp_path, name, left):
    level = level_lumps(IWAD, name)
    bare = {lump: data for lump, data in level.items() if lump not in BUILT}
    with_nodes = view(write_level(tmp_path / "a.wad", level))
    without = view(write_level(tmp_path / "b.wad", {**bare, **left}))
    assert (with_nodes != without).any(axis=2).mean() < 0.03


def png(indices, holes, left=0, top=0):
    colours = numpy.frombuffer(PALETTE, numpy.uint8).reshape(256, 3)[indices]
    file = io.BytesIO()
    alpha = numpy.where(holes, 0, 255).astype(numpy.uint8)
    Image.fromarray(numpy.dstack([colours, alpha])).save(file, "PNG")
    data, chunk = file.getvalue(), b"grAb" + struct.pack(">2i", left, top)
    after_header = 33
    grab = struct.pack(">I", 8) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return data[:after_header] + grab + data[after_header:]


def doom_picture(indices, holes, left=0, top=0):
    columns = [[(y, [index]) for y, index in enumerate(column) if not holes[y, x]]
               for x, column in enumerate(indices.T)]
    return patch(columns, len(indices), left, top)


def test_png_lumps_look_like_the_pictures_that_they_stand_for(tmp_path):
    dice = numpy.random.default_rng(1)
    wall, flat, barrel = (dice.integers(112, 128, size, numpy.uint8)
                          for size in ((128, 50), (64, 64), (40, 30)))
    sky = struct.pack("<8sI2hIh", b"SKY1", 0, 8, 8, 0, 0)
    overlap = struct.pack("<8sI2hIh2h6x2h6x", b"STARTAN2", 0, 64, 128, 0, 2, 0, 0, 20, 9)
    textures = struct.pack("<3I", 2, 12, 12 + len(sky)) + sky + overlap
    level = corridor(things=((20, 128, 0, 1, 7), (120, 128, 0, 2035, 7)))
    views = []
    for encode, floor in ((doom_picture, flat.tobytes()), (png, png(flat, flat == 0))):
        sprite = encode(barrel, barrel < 116, -7, 45)
        views.append(view(write_level(tmp_path / "a.wad", level, more=[
            ("PNAMES", b"\1\0\0\0PIECE\0\0\0"), ("TEXTURE1", textures),
            ("PIECE", encode(wall, wall == 112)),
            ("SS_START", b""), ("BAR1A0", sprite), ("BAR1B0", sprite), ("SS_END", b""),
            ("FF_START", b""), ("FLAT1", floor), ("FF_END", b""),
        ])))
    assert (views[0] == views[1]).all()
    assert (views[0][..., 1] > views[0][..., 0]).mean() > 0.5


def test_a_damaged_png_lump_is_named(tmp_path):
    lump = png(numpy.zeros((8, 8), numpy.uint8), numpy.ones((8, 8), bool))[:60]
    path = write_level(tmp_path / "a.wad", corridor(),
                       more=[("SS_START", b""), ("BAR1A0", lump), ("SS_END", b"")])
    assert "lump BAR1A0: its PNG image: " in sector0("check", path, status=1).stderr
