"""Runs each test that is written in C."""

import subprocess

import pytest

from project import BUILD, ROOT

PROGRAMS = sorted(str(c.relative_to(ROOT).with_suffix("")) for c in ROOT.glob("tests/**/*_test.c"))


@pytest.mark.parametrize("program", PROGRAMS)
def test_program(program):
    done = subprocess.run(
        [BUILD / program], cwd=ROOT, capture_output=True, text=True, errors="replace", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
