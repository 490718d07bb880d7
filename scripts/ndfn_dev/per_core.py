"""Each function's time for an element on one core, beside its fastest peer's."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from ndfn_dev import ROOT, command, peers, report, timing
from ndfn_dev.command import PROGRAM, Array, Function

MOST_ELEMENTS = 1 << 24
MOST_PEER_ELEMENTS = 1 << 18
TRIAL_ELEMENTS = 1 << 12
# A slow function gets fewer elements, so that a run takes about this long.
SECONDS, PEER_SECONDS = 0.3, 0.02
# A peer that is this many times slower than another in the trial is not timed further.
OUT_OF_THE_RACE = 3
RNG = np.random.default_rng()


class Race(NamedTuple):
    ours: float  # ns
    peer: str
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    def cells(self) -> list[str]:
        return [f"{self.ours:.1f}", f"{self.peer} {self.theirs:.1f}", f"{self.ratio:.1f}"]


def contenders(function: Function, arguments: Sequence[Array]) -> dict[str, float]:
    """The peers that agree with ndfn and may be the fastest, each with its seconds an element."""
    ours, _ = command.evaluate(function.name, arguments, arguments[-1].dtype.name)
    times = {}
    for name, peer in peers.peers_of(function.name, arguments).items():
        theirs = np.asarray(peer())
        # What a script composes for log_iv and the like overflows on part of the range.
        judged = ~np.isinf(theirs)
        if timing.agree(ours[judged], theirs[judged]):
            times[name] = min(timing.wall_time(peer), timing.wall_time(peer)) / len(ours)
        else:
            print(f"{name} disagrees with ndfn on {function.name}, and is left out")
    # A call's own cost hides the speed of the quickest peers in so short a trial.
    limit = max(OUT_OF_THE_RACE * min(times.values()), 100e-9)
    return {name: seconds for name, seconds in times.items() if seconds <= limit}


def race(function: Function, dtype: str, folder: Path) -> Race:
    output = folder / "result.npy"

    def timer_for(arguments: Sequence[Array]) -> timing.Timer:
        line = [PROGRAM, function.name, *command.save_arguments(folder, arguments), "-o", output]
        return partial(timing.command_time, [*line, "--threads", 1, "-q"], output, "user")

    sample = function.sample(RNG, MOST_PEER_ELEMENTS, dtype)
    count = min(
        MOST_ELEMENTS, int(SECONDS * MOST_PEER_ELEMENTS / max(timer_for(sample)() - 0.015, 1e-3))
    )
    ours = timer_for(function.sample(RNG, count, dtype))
    trial = contenders(function, [a[:TRIAL_ELEMENTS] for a in sample])
    peer_count = min(MOST_PEER_ELEMENTS, int(PEER_SECONDS / min(trial.values())))
    rivals = peers.peers_of(function.name, [a[:peer_count] for a in sample])
    timers = {"ndfn": ours} | {name: partial(timing.wall_time, rivals[name]) for name in trial}
    for timer in timers.values():
        timer()
    best = timing.best_times(timers)
    our_time = best.pop("ndfn") / count
    fastest = min(best, key=best.__getitem__)
    return Race(our_time * 1e9, fastest, best[fastest] / peer_count * 1e9)


def table(cases: dict[str, Function], folder: Path) -> str:
    races = {}
    # Before JAX is first imported, so that it makes one thread.
    with timing.one_cpu(), np.errstate(all="ignore"):
        for label, function in cases.items():
            races[label] = [race(function, dtype, folder) for dtype in command.PRECISIONS]
            print(label, *(cell for r in races[label] for cell in r.cells()), flush=True)
    rows = [[label, *single.cells(), *full.cells()] for label, (single, full) in races.items()]
    single, full = (
        geometric_mean(r.ratio for r in column) for column in zip(*races.values(), strict=True)
    )
    rows.append(["Geometric mean", "", "", f"{single:.1f}", "", "", f"{full:.1f}"])
    header = ["Function", "float32", "Fastest peer", "Ratio", "float64", "Fastest peer", "Ratio"]
    return report.table(header, rows)


def catalogued(kernel: str, *, elementary: bool) -> dict[str, Function]:
    with (ROOT / "tests/data/catalogue.tsv").open() as file:
        return {
            f"`{row['name']}`": command.functions()[row["name"]]
            for row in csv.DictReader(file, delimiter="\t")
            if row["kernel"] == kernel and (row["family"] == "elementary") == elementary
        }


def widened(function: Function, names: str) -> Function:
    wide = [replace(a, high=10 * a.high) if a.name in names else a for a in function.arguments]
    return replace(function, arguments=tuple(wide))


def special(folder: Path) -> str:
    return table(catalogued("vector", elementary=False), folder)


def elementary(folder: Path) -> str:
    return table(catalogued("vector", elementary=True), folder)


def others(folder: Path) -> str:
    return table(catalogued("any", elementary=False), folder)


def wide(folder: Path) -> str:
    yn = command.functions()["yn"]
    return table(
        {"`yn`, x to 500": widened(yn, "x"), "`yn`, n to 150 too": widened(yn, "nx")}, folder
    )
