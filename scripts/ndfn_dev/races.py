"""One function's time for an element on one core, beside its peers'."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import numpy as np

from ndfn_dev import command, peers, timing
from ndfn_dev.command import PROGRAM, Array, Function

MOST_BYTES = 1 << 28  # in one argument
MOST_PEER_ELEMENTS = 1 << 18
TRIAL_ELEMENTS = 1 << 12
# A slow function gets fewer elements, so that a run takes about this long.
SECONDS, PEER_SECONDS = 0.2, 0.02
# Rounds go on until this much user time is averaged, so that its sampling is within a tenth or so.
LEAST_USER_SECONDS = 0.2
# A peer that is this many times slower than another in the trial is not timed further.
OUT_OF_THE_RACE = 3
RNG = np.random.default_rng()

# Turns a uniform sample into the arguments that are timed, which need only broadcast.
Arrangement = Callable[[list[Array]], list[Array]]


class Race(NamedTuple):
    ours: float  # ns
    theirs: dict[str, float]

    @property
    def fastest(self) -> str:
        return min(self.theirs, key=self.theirs.__getitem__)

    def ratio(self, peer: str = "") -> float:
        return self.theirs[peer or self.fastest] / self.ours


def warm_time(peer: peers.Peer) -> float:
    """The better time of two calls, since the first finds the caches filled by another program."""
    return min(timing.wall_time(peer), timing.wall_time(peer))


def contenders(function: Function, arguments: Sequence[Array], required: str) -> dict[str, float]:
    """The peers that agree with ndfn and may be the fastest, each with its seconds an element."""
    ours, _ = command.evaluate(function.name, arguments, arguments[-1].dtype.name)
    times = {}
    for name, peer in peers.peers_of(function.name, arguments).items():
        theirs = np.asarray(peer())
        # What a script composes for log_iv and the like overflows or underflows on part of the
        # range, and has few digits where it is subnormal.
        judged = ~np.isinf(theirs)
        if function.name.startswith("log_"):
            judged &= ~(theirs < np.log(np.finfo(ours.dtype).tiny))
        # Some of SciPy's float32 loops are far off, and float64 shows that it is the same function.
        is_excused = name == required and ours.dtype == np.float32
        if is_excused or timing.agree(ours[judged], theirs[judged]):
            times[name] = warm_time(peer) / len(ours)
        elif name == required:
            raise SystemExit(f"{name} disagrees with ndfn on {function.name}")
        else:
            print(f"{name} disagrees with ndfn on {function.name}, and is left out")
    # A call's own cost hides the speed of the quickest peers in so short a trial.
    limit = max(OUT_OF_THE_RACE * min(times.values()), 100e-9)
    return {name: time for name, time in times.items() if time <= limit or name == required}


def race(
    function: Function, dtype: str, folder: Path, arrange: Arrangement = list, required: str = ""
) -> Race:
    """Times ndfn and its peers. The peers get a broadcast argument as a flat array."""
    output = folder / "result.npy"

    def clock_for(count: int) -> tuple[timing.CpuClock, int]:
        arguments = arrange(function.sample(RNG, count, dtype))
        line = [PROGRAM, function.name, *command.save_arguments(folder, arguments), "-o", output]
        return timing.CpuClock([*line, "--threads", 1, "-q"], output), arguments[-1].size

    def flat_sample(count: int) -> list[Array]:
        arguments = arrange(function.sample(RNG, count, dtype))
        shape = arguments[-1].shape
        return [np.broadcast_to(a, shape).flatten() if a.ndim else a for a in arguments]

    def seconds_for(count: int) -> float:
        clock, _ = clock_for(count)
        return min(clock(), clock())

    trial = contenders(function, flat_sample(TRIAL_ELEMENTS), required)
    pilot = min(1 << 21, int(PEER_SECONDS * 5 / min(trial.values())))
    pace = max((seconds_for(pilot) - seconds_for(TRIAL_ELEMENTS)) / pilot, 1e-9)
    ours, count = clock_for(min(MOST_BYTES // np.dtype(dtype).itemsize, int(SECONDS / pace)))
    sample = flat_sample(min(MOST_PEER_ELEMENTS, int(PEER_SECONDS / min(trial.values()))))
    calls = peers.peers_of(function.name, sample)
    timers = {"ndfn": ours} | {name: partial(warm_time, calls[name]) for name in trial}
    for timer in timers.values():
        timer()
    best = timing.best_times(timers)
    while sum(ours.user_times()) < LEAST_USER_SECONDS:
        best = {name: min(time, best[name]) for name, time in timing.best_times(timers).items()}
    theirs = {name: best[name] / len(sample[-1]) * 1e9 for name in trial}
    return Race(mean(ours.user_times()) / count * 1e9, theirs)
