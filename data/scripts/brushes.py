"""Writes the text of a Quake brush map."""

import geometry

Span = tuple[int, int]


def prism(
    corners: geometry.Polygon, z: Span, side: str, top: str = "", bottom: str = "", base: int = 0
) -> str:
    """An upright brush. Its corners run anticlockwise, and its side texture stands on `base`."""
    faces = [
        ([(*start, 0), (*start, 1), (*end, 0)], f"{side} 0 {base}")
        for start, end in zip(corners, corners[1:] + corners[:1])
    ]
    faces.append(([(0, 0, z[1]), (0, 1, z[1]), (1, 0, z[1])], f"{top or side} 0 0"))
    faces.append(([(0, 0, z[0]), (1, 0, z[0]), (0, 1, z[0])], f"{bottom or top or side} 0 0"))
    lines = (
        "".join(f"( {x} {y} {height} ) " for x, y, height in points) + f"{texture} 0 1 1\n"
        for points, texture in faces
    )
    return "{\n" + "".join(lines) + "}\n"


def box(
    x: Span, y: Span, z: Span, side: str, top: str = "", bottom: str = "", base: int = 0
) -> str:
    return prism(geometry.box(x[0], y[0], x[1], y[1]), z, side, top, bottom, base)


def entity(classname: str, brushes: list[str] | None = None, **keys: object) -> str:
    pairs = "".join(f'"{key}" "{value}"\n' for key, value in keys.items())
    return f'{{\n"classname" "{classname}"\n' + pairs + "".join(brushes or []) + "}\n"
