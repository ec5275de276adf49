"""Prints the manual page: a template, with each subcommand's own help in place of @COMMANDS@."""

import re
import subprocess
import sys
from pathlib import Path


def ask(program: str, *arguments: str) -> str:
    return subprocess.run([program, *arguments], check=True, capture_output=True, text=True).stdout


def escaped(text: str) -> str:
    """Help is plain text, of which roff must interpret nothing."""
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("`", r"\(ga")
    return r"\&" + text.replace("'", r"\(aq")


def line_as_roff(line: str) -> str:
    if option := re.fullmatch(r"  (\S.*?)  +(.*)", line):
        return f".TP\n\\fB{escaped(option[1])}\\fR\n{escaped(option[2])}"
    return escaped(line.strip()) if line else ".PP"


def section(program: str, command: str) -> str:
    usage, *lines = ask(program, command, "--help").splitlines()
    heading = [f".SS {command}", rf"\fB{escaped(usage.removeprefix('usage: '))}\fR"]
    return "\n".join(heading + [line_as_roff(line) for line in lines])


def main(template: str, program: str) -> None:
    commands = re.findall(r"^  (\w+) ", ask(program, "--help"), re.MULTILINE)
    page = Path(template).read_text().replace("@VERSION@", ask(program, "--version").strip())
    print(page.replace("@COMMANDS@", "\n".join(section(program, c) for c in commands)), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
