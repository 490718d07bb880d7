"""Runs the manual's commands as a reader would, and reads the blocks of docs/recipes.md."""

import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ndfn_dev import ROOT
from ndfn_dev.command import PROGRAM

PAGE = (ROOT / "docs/recipes.md").read_text()
NDFN = PROGRAM.absolute()
HEADING_OR_BLOCK = re.compile(r"^#+ ([^\n]+)|^```(\w*)\n(.*?)^```$", re.M | re.S)
FILE_NAME = re.compile(r"(?:#!.*\n)?# (\S+)\n")
PROMPTED = re.compile(r"^\$ ((?:.*[\\|]\n)*.*\n)", re.M)
FRACTION = re.compile(r"(-?\d+\.\d+(?:e[-+]?\d+)?)")

# Stands in for Slurm, with the variable that the script's own request would set.
SBATCH = """#!/bin/bash
SLURM_CPUS_PER_TASK=$(grep -oP '^#SBATCH.* --cpus-per-task=\\K\\d+' "$1") exec bash "$1"
"""


@dataclass
class Section:
    """A block that opens with a name in a comment is a file. All others are commands."""

    files: dict = field(default_factory=dict)
    commands: list = field(default_factory=list)


def read_sections():
    sections, title = {}, ""
    for heading, language, text in HEADING_OR_BLOCK.findall(PAGE):
        title = heading or title
        if not heading:
            section = sections.setdefault(title, Section())
            if name := FILE_NAME.match(text):
                section.files[name[1]] = text
            else:
                section.commands.append((language, text))
    return sections


SECTIONS = read_sections()


def exchanges(block):
    """The commands of a console block, each with the output that is shown after it."""
    before, *parts = PROMPTED.split(block)
    assert before == "", block
    return list(zip(parts[::2], parts[1::2], strict=True))


def environment_with_ndfn():
    """Creates the folder bin, with ndfn in it, and gives an environment with that on the PATH."""
    tools = Path("bin").absolute()
    tools.mkdir()
    (tools / "ndfn").symlink_to(NDFN)
    return os.environ | {"PATH": f"{tools}:{os.environ['PATH']}"}


def assert_shown(printed, shown, rtol=1e-12):
    """The last digits of a fraction may vary with the instruction set, but nothing else."""
    printed, shown = (FRACTION.split(re.sub(" +", " ", text)) for text in (printed, shown))
    assert printed[::2] == shown[::2]
    np.testing.assert_allclose(np.float64(printed[1::2]), np.float64(shown[1::2]), rtol=rtol)


class Reader:
    """Has saved the page's files in the current folder. A call runs one section's commands."""

    def __init__(self, title):
        self.commands = SECTIONS[title].commands
        self.has_run = False
        for section in SECTIONS.values():
            for name, text in section.files.items():
                Path(name).write_text(text)
        variables = {"XDG_CACHE_HOME": os.getcwd(), "MAKEFLAGS": ""}
        self.environment = environment_with_ndfn() | variables
        Path("bin/sbatch").write_text(SBATCH)
        Path("bin/sbatch").chmod(0o755)

    def bash(self, script, status):
        line = ["bash", "-e", "-o", "pipefail", "-c", script]
        done = subprocess.run(line, env=self.environment, input="", capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        assert status != 0 or "ndfn: " not in done.stderr, done.stderr
        return done.stdout

    def __call__(self, status=0):
        """What the last command printed."""
        for language, text in self.commands:
            if language == "sh":
                printed = self.bash(text, status)
                continue
            assert language == "console", text
            for command, shown in exchanges(text):
                printed = self.bash(command, status)
                assert_shown(printed, shown)
        self.has_run = True
        return printed
