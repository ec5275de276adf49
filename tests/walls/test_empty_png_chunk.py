"""PNG allows an empty chunk of image data."""

import struct
import zlib

from PIL import Image

from project import SANITIZED, sector0


def test_it_is_read_without_undefined_behaviour(tmp_path):
    path = tmp_path / "empty.png"
    Image.new("RGB", (5, 3)).save(path)
    whole = path.read_bytes()
    start = whole.index(b"IDAT") - 4
    empty = struct.pack(">I4sI", 0, b"IDAT", zlib.crc32(b"IDAT"))
    path.write_bytes(whole[:start] + empty + whole[start:])
    assert "runtime error" not in sector0("check", path, program=SANITIZED).stderr
