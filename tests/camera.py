"""Has `sector0 shot` draw a view, and reads it back."""

import numpy
from PIL import Image

from project import sector0


def shoot(folder, *arguments, may_warn=lambda line: True, **options):
    """Rows of (red, green, blue). Each line that the command logs must pass `may_warn`."""
    done = sector0("shot", *arguments, "-o", folder / "shot.png", **options)
    assert all(map(may_warn, done.stderr.splitlines())), done.stderr
    with Image.open(folder / "shot.png") as image:
        return numpy.asarray(image.convert("RGB"))
