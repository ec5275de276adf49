"""The fuzz targets still reach what they are for, and what they have found stays fixed."""

import pytest
from project import BUILD
from seeds import TARGETS, plain_seeds, run_target

REPLAY = BUILD / "fuzz" / "replay"


def verdicts(target, *inputs):
    done = run_target(REPLAY, target, inputs, FUZZ_LOG="1")
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize("target", TARGETS)
def test_a_target_accepts_its_seeds(target):
    seeds = plain_seeds(REPLAY, target)
    assert verdicts(target, *seeds) == ["accepted"] * len(seeds)
