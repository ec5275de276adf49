"""sector0 shot."""

import functools

import numpy
import pytest

import camera
from project import FREEDOOM1, FREEDOOM2, SANITIZED, sector0
from wad_writer import level_lumps, read_wad, unpack, write_level

STARTS = [(FREEDOOM1, f"E{episode}M{n}") for episode in range(1, 5) for n in range(1, 10)]
STARTS += [(FREEDOOM2, f"MAP{n:02}") for n in range(1, 33)]


@pytest.fixture
def shoot(tmp_path):
    return functools.partial(camera.shoot, tmp_path, may_warn=lambda line: "unknown" in line)


def colours(picture):
    return set(numpy.unique(picture.astype(int) @ [65536, 256, 1]))


def test_every_freedoom_start_is_drawn_in_its_palette(shoot):
    playpal = {wad: dict(read_wad(wad))["PLAYPAL"][:768] for wad in (FREEDOOM1, FREEDOOM2)}
    seen = set()
    for wad, level in STARTS:
        picture = shoot(wad, "--map", level)
        assert picture.shape == (200, 320, 3)
        palette = colours(numpy.frombuffer(playpal[wad], numpy.uint8).reshape(256, 3))
        assert len(colours(picture)) >= 8 and colours(picture) <= palette, level
        seen.add(picture.tobytes())
    assert len(seen) == 68


@pytest.mark.parametrize("width, height", [(1, 1), (333, 77), (640, 400), (200, 900), (4096, 9)])
def test_any_size_is_the_same_with_any_drawers(shoot, width, height):
    view = (FREEDOOM1, "--size", f"{width}x{height}")
    picture = shoot(*view)
    assert picture.shape == (height, width, 3)
    assert (picture == shoot(*view, "--cpu", "i386")).all()
    assert (picture == shoot(*view, program=SANITIZED)).all()


def test_at_places_the_eye(shoot):
    things = unpack("5h", level_lumps(read_wad(FREEDOOM1), "E1M1")["THINGS"])
    x, y, degrees = next(thing[:3] for thing in things if thing[3] == 1)
    start = shoot(FREEDOOM1)
    assert (start == shoot(FREEDOOM1, f"--at={x},{y},41,{degrees - 360}")).all()
    for other in f"{x + 8},{y},41,{degrees}", f"{x},{y},60,{degrees}", f"{x},{y},41,{degrees + 9}":
        assert (start != shoot(FREEDOOM1, "--at", other)).mean() > 0.3


def test_a_lone_pwad_gets_freedoom(shoot, tmp_path):
    pwad = tmp_path / "mine.wad"
    write_level(pwad, level_lumps(read_wad(FREEDOOM2), "MAP02"), "MAP07")
    assert (shoot(pwad) == shoot(FREEDOOM2, "--map", "map02")).all()


@pytest.mark.parametrize("arguments, status, complaint", [
    ([], 2, "give a WAD"),
    ([FREEDOOM1, "-o", "game.wad"], 2, ".png"),
    ([FREEDOOM1, "--size", "0x200"], 2, "--size 0x200"),
    ([FREEDOOM1, "--size", "320x200x8"], 2, "--size"),
    ([FREEDOOM1, "--at", "1,2,3"], 2, "X,Y,Z,DEGREES"),
    ([FREEDOOM1, "--at", "nan,0,0,0"], 2, "X,Y,Z,DEGREES"),
    ([FREEDOOM1, "--cpu", "z80"], 2, "i386"),
    ([FREEDOOM1, "--map", "E9M9"], 1, "E9M9"),
    (["absent.wad"], 1, "absent.wad"),
    ([FREEDOOM1, "-o", "absent/out.png"], 1, "absent/out.png"),
])
def test_mistakes_are_named_and_write_nothing(tmp_path, arguments, status, complaint):
    done = sector0("shot", "-o", "out.png", *arguments, status=status, cwd=tmp_path)
    assert complaint in done.stderr
    assert not list(tmp_path.iterdir())
