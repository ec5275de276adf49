"""Plays demos in Debian's DOOM ports, with no screen: for the right answer, or the time to beat."""

import os
import re
import struct
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from project import BUILD, SECTOR0, sector0

CHOCOLATE, DSDA = "chocolate-doom", "dsda-doom"

# Each draws what we do: the full width with a status bar, opaque sprites, one frame a tic.
CONFIGS = {
    CHOCOLATE: {"screenblocks": 10, "show_endoom": 0},
    DSDA: {"screenblocks": 10, "uncapped_framerate": 0, "boom_translucent_sprites": 0,
           "render_wipescreen": 0, "hudadd_secretarea": 0, "hudadd_demoprogressbar": 0,
           "overrun_donut_emulate": 1},
}
# What DOOM finds when it follows a null pointer. Chocolate Doom has zeros, and so do we.
LOW_MEMORY = ["-setmem", *"0" * 10]
QUIET = {CHOCOLATE: ["-nogui"], DSDA: ["-no_message_box", "-vidmode", "sw"]}
ADD_FILES = {CHOCOLATE: "-merge", DSDA: "-file"}


@dataclass(frozen=True)
class Demo:
    path: Path
    iwad: Path
    pwads: tuple = ()
    patches: tuple = ()

    def arguments(self):
        """For the sector0 command."""
        files = (f"--file={path}" for path in (*self.pwads, *self.patches))
        return ["demo", self.path, "--iwad", self.iwad, *files]


def play(port, demo, *options, **probe):
    """Plays the whole demo at full speed. `probe` sets the variables of port_probe.c."""
    with tempfile.TemporaryDirectory() as home:
        config = Path(home, "port.cfg")
        config.write_text("".join(f"{name} {value}\n" for name, value in CONFIGS[port].items()))
        files = [ADD_FILES[port], *demo.pwads] if demo.pwads else []
        files += ["-deh", *demo.patches] if demo.patches else []
        library = Path(home, "probe.so")  # LD_PRELOAD cannot name a checkout with a space in it
        library.symlink_to(BUILD / "tests/port_probe.so")
        done = subprocess.run(
            [f"/usr/games/{port}", "-iwad", demo.iwad, *files, "-config", config, "-nosound",
             "-timedemo", demo.path, *QUIET[port], *options],
            env={**os.environ, "HOME": home, "SDL_VIDEODRIVER": "dummy",
                 "LD_PRELOAD": library, **probe},
            cwd=home, capture_output=True, text=True, errors="replace", timeout=600)
    said = done.stdout + done.stderr
    assert re.search(r"imed \d+ gametics", said), f"{port} did not finish:\n{said[-2000:]}"


def dsda_poses(demo):
    """For each tic in a level, the first player's (x, y, z, angle), from dsda-doom's ghost."""
    with tempfile.TemporaryDirectory() as folder:
        play(DSDA, demo, "-nodraw", "-export_ghost", f"{folder}/ghost", *LOW_MEMORY)
        ghost = Path(folder, "ghost.gst").read_bytes()
    _version, players = struct.unpack_from("<2i", ghost)
    records = list(struct.iter_unpack("<3iI16xi", ghost[8:]))[::players]
    return {tic: tuple(pose) for *pose, tic in records}


def assert_in_sync(demo, program=SECTOR0):
    """Compares our trace with dsda-doom's, and returns it as rows of numbers."""
    trace = sector0(*demo.arguments(), "--trace", program=program).stdout
    rows = [tuple(map(int, line.split())) for line in trace.splitlines()]
    ours, theirs = {row[0]: row[1:5] for row in rows}, dsda_poses(demo)
    # The ghost of a tic is taken after any rebirth or change of level that the next begins with.
    wrong = {tic for tic, pose in theirs.items() if ours.get(tic) != pose}
    lasting = min((tic for tic in wrong if tic + 1 in wrong), default=None)
    assert lasting is None, f"tic {lasting}: {ours.get(lasting)}, not {theirs[lasting]}"
    missed = set(ours) - set(theirs)
    assert not any(tic + 1 in missed and tic + 2 in missed for tic in missed), "we play on alone"
    return rows
