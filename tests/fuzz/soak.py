"""Plays an hour of seeded random keys on a booted machine, and checks that its memory stays flat.

QEMU counts instructions and skips idle time, so the hour takes minutes. The keys are always the
same; the tics on which they land are not.
"""

import argparse
import random
import tempfile
from pathlib import Path

from machine import Machine
from project import FREEDOOM2, sector0

KEYS = ("up", "up", "up", "down", "left", "right", "a", "d", "ctrl", "ctrl", "spc", "shift", "alt",
        "tab", *"1234567")
LEVELS = [f"MAP{number:02}" for number in range(1, 33)]
OTHER_WORLDS = ("sanctum", "cistern", "court")
BOUT_MILLISECONDS = 20_000
MEMORY_MIB = 16
CACHE_SHARE = 1 / 3  # of the free memory, which decoded pictures may fill: see world/art_cache.c


class Soak:
    def __init__(self, pc, seed):
        self.pc, self.dice = pc, random.Random(seed)
        self.played = 0  # milliseconds, leaving out the time that commands take
        self.counts = dict.fromkeys(("keys", "levels", "saves", "loads"), 0)
        self.slots = set()

    def clock(self):
        return int(self.pc.command("uptime", r"up for (\d+) ms")[1])

    def free_memory(self):
        return int(self.pc.command("memory", r"^(\d+) KiB free")[1])

    def enter(self, level):
        self.pc.command(f"map {level}")
        self.counts["levels"] += 1

    def bout(self):
        start, held = self.clock(), set()
        while (now := self.clock()) < start + BOUT_MILLISECONDS:
            for key in self.dice.choices(KEYS, k=3):
                held ^= {key}
                self.pc.key(key, key in held)
                self.counts["keys"] += 1
            self.pc.move_mouse(self.dice.randint(-200, 200), 0)
        for key in held:
            self.pc.key(key, False)
        self.played += now - start

    def round_in_wad(self):
        """Returns the free memory, always in the same level."""
        self.enter(self.dice.choice(LEVELS))
        self.bout()
        slot = self.dice.randint(1, 6)
        self.pc.command(f"save {slot}", f"^saved {slot}")
        self.slots.add(slot)
        self.bout()
        slot = self.dice.choice(sorted(self.slots))
        self.pc.command(f"load {slot}", f"^loaded {slot}")
        self.counts["saves"] += 1
        self.counts["loads"] += 1
        self.bout()
        self.enter(LEVELS[0])
        return self.free_memory()

    def memory_at_rest(self):
        """In a court freshly opened, by way of another world, once a frame has been drawn."""
        self.pc.command("map sanctum; map court; timeframes 1", "1 frames")
        return self.free_memory()


def soak(pc, minutes, seed):
    run = Soak(pc, seed)
    pc.expect("sector0: ready")
    before, readings = run.memory_at_rest(), []
    while run.played < minutes * 55_000:
        readings.append(run.round_in_wad())
        print(f"{run.played / 60_000:5.1f} minutes: {readings[-1]} KiB free", flush=True)
    while run.played < minutes * 60_000:
        run.enter(run.dice.choice(OTHER_WORLDS))
        run.bout()
    after = run.memory_at_rest()
    print(f"{run.played / 60_000:.1f} minutes played:",
          ", ".join(f"{count} {what}" for what, count in run.counts.items()))
    print(f"free at rest: {before} KiB before, {after} KiB after")

    assert "not enough memory" not in pc.log, pc.log[-4000:]
    assert min(readings) > readings[0] * (1 - CACHE_SHARE), "memory drains in play"
    assert after == before, "memory was not given back"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=60, help="of game time")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        image = Path(folder) / "soak.img"
        sector0("image", "-o", image, FREEDOOM2, "--exec", "maxfps 7; renderheight 200")
        with Machine(image, memory=MEMORY_MIB, writable=True,
                     extra=["-icount", "shift=1,sleep=off", "-rtc", "clock=vm"]) as pc:
            soak(pc, options.minutes, options.seed)


if __name__ == "__main__":
    main()
