"""Makes demos. A command is (forward, right, turn, buttons), for each player in turn."""

import random
import re

FIRE, USE, CHANGE = 1, 2, 4
END = b"\x80"


def demo_header(level="MAP01", skill=4, players=1, contest=0, respawn=0, fast=0, no_monsters=0):
    """Skills are 1 to 5."""
    episode, number = ([1] + [int(n) for n in re.findall(r"\d+", level)])[-2:]
    return bytes([109, skill - 1, episode, number, contest, respawn, fast, no_monsters, 0,
                  *(player < players for player in range(4))])


def demo_bytes(commands, *setup, **named_setup):
    body = bytes(int(field) & 0xFF for command in commands for field in command)
    return demo_header(*setup, **named_setup) + body + END


def write_demo(path, level, commands, *setup, **named_setup):
    path.write_bytes(demo_bytes(commands, level, *setup, **named_setup))
    return path


def random_play(seed, tics):
    """Commands that roam, shoot, press and change weapons, a second or so at a time."""
    dice = random.Random(seed)
    for tic in range(tics):
        buttons = USE if tic % 5 == 0 else 0
        if tic % 24 == 0:
            stride = dice.choice([50, 50, 25, -25]), dice.choice([0, 0, 40, -40])
            turn, trigger = dice.choice([0, 0, dice.randint(-6, 6)]), dice.choice([0, 0, FIRE])
            buttons |= dice.choice([0, 0, 0, CHANGE | dice.randrange(7) << 3])
        yield *stride, turn, buttons | trigger
