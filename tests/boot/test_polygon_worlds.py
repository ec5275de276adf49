"""A true 3D level on a booted PC."""

from boot.machine import Machine
from project import sector0

START = (0, -340, 46, 90)


def test_the_sanctum_is_walked_by_keys_on_a_486_and_refused_without_an_fpu(tmp_path):
    image = tmp_path / "sanctum.img"
    sector0("image", "-o", image, "--floppy", "--exec", "map sanctum")
    with Machine(image, boot="floppy", model="isapc", cpu="486", memory=4) as pc:
        pc.expect("sector0: ready")
        assert pc.where() == START
        with pc.holding("up"):
            pc.until(lambda: pc.where()[2] < 0)  # under water
            with pc.holding("spc"):
                pc.until(lambda: pc.where()[1] > 150)
            pc.until(lambda: pc.where()[2] > 224)  # by stairs, door and lift
        assert len(pc.screenshot().getcolors()) > 20

    with Machine(image, boot="floppy", model="isapc", cpu="486,-fpu", memory=4) as pc:
        pc.expect("sanctum.world: true 3D levels need a floating-point unit")
        pc.expect("sector0: ready")
