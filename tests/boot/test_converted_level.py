"""A DOOM level is converted into brushes, booted and walked."""

from machine import Machine
from passage_level import write_passage
from project import sector0


def test_its_door_opens_and_its_lift_carries_the_player(tmp_path):
    sector0("wad2map", write_passage(tmp_path), "MAP01", tmp_path / "passage.map")
    sector0("image", "-o", tmp_path / "passage.img", tmp_path / "passage.map")
    with Machine(tmp_path / "passage.img") as pc:
        pc.expect("sector0: ready")
        standing = pc.where()[2]
        with pc.holding("up"):
            pc.until(lambda: pc.where()[0] > 420)
        pc.until(lambda: pc.where()[2] > standing + 60)
