"""Times commands and calls in alternation, so that a noisy machine treats them alike."""

import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import sched_getaffinity, sched_setaffinity
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from typing import Literal

import numpy as np

from ndfn_dev.command import Array

ROUNDS = 7
SLOW_ROUNDS = 2
SLOW_SECONDS = 5

Timer = Callable[[], float]
Clock = Literal["wall", "user", "user and system"]


def agree(ours: Array, theirs: Array) -> bool:
    """A loose test, which an inaccurate peer passes and a different function fails."""
    return bool(np.isclose(ours, theirs, rtol=1e-3, atol=1e-5)[np.isfinite(ours)].mean() >= 0.99)


def require_agreement(ours: Array, theirs: Array, who: str) -> None:
    if not agree(ours, theirs):
        raise SystemExit(f"{who} disagrees with ndfn")


def wall_time(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def run_together(commands: Sequence[Sequence[object]]) -> None:
    for process in [subprocess.Popen([str(word) for word in command]) for command in commands]:
        if process.wait() != 0:
            raise subprocess.CalledProcessError(process.returncode, process.args)


def remove(output: Path) -> None:
    if output.is_dir():
        shutil.rmtree(output)
    output.unlink(missing_ok=True)


def command_times(command: Sequence[object], output: Path) -> dict[Clock, float]:
    remove(output)
    before = getrusage(RUSAGE_CHILDREN)
    wall = wall_time(lambda: run_together([command]))
    after = getrusage(RUSAGE_CHILDREN)
    user, system = after.ru_utime - before.ru_utime, after.ru_stime - before.ru_stime
    return {"wall": wall, "user": user, "user and system": user + system}


def command_time(command: Sequence[object], output: Path, clock: Clock = "wall") -> float:
    return command_times(command, output)[clock]


@dataclass
class CpuClock:
    """A timer of a command's CPU time, which keeps each run's total and its user part."""

    command: Sequence[object]
    output: Path
    runs: list[tuple[float, float]] = field(default_factory=list)

    def __call__(self) -> float:
        times = command_times(self.command, self.output)
        self.runs.append((times["user and system"], times["user"]))
        return times["user and system"]

    def user_times(self) -> list[float]:
        """The user times of the half of the runs that took the least CPU time in all.

        The total is exact, but Linux splits it by sampling a few hundred times a second. So the
        least of several short user times would flatter the command, and these are to be averaged.
        """
        return [user for _, user in sorted(self.runs)[: len(self.runs) // 2]]


def peak_memory(command: Sequence[object], output: Path) -> float:
    """The command's peak in MiB, from time(1). A direct child would inherit this process's."""
    remove(output)
    timed = ["/usr/bin/time", "-f", "%M", *map(str, command)]
    return int(subprocess.run(timed, check=True, capture_output=True).stderr) / 1024


def best_times(timers: Mapping[str, Timer]) -> dict[str, float]:
    """Each timer's best time over alternating rounds. The caller warms each one up first."""
    times: dict[str, list[float]] = {name: [] for name in timers}
    for done in range(ROUNDS):
        for name, timer in timers.items():
            if done < SLOW_ROUNDS or min(times[name]) < SLOW_SECONDS:
                times[name].append(timer())
    return {name: min(seconds) for name, seconds in times.items()}


@contextmanager
def one_cpu() -> Iterator[None]:
    allowed = sched_getaffinity(0)
    sched_setaffinity(0, {max(allowed)})
    try:
        yield
    finally:
        sched_setaffinity(0, allowed)
