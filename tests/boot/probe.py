"""Assembles the programs in probes/, which stand in for a kernel or a firmware."""

import subprocess

from project import BUILD, ROOT


def assemble(name, folder, *definitions):
    output = folder / f"{name}.bin"
    subprocess.run(["nasm", "-f", "bin", f"-I{BUILD}/generated", *(f"-D{d}" for d in definitions),
                    ROOT / f"tests/boot/probes/{name}.asm", "-o", output], check=True)
    return output.read_bytes()
