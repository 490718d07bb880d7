"""Speed wherever the arguments lie: the map's cells, special values, derivatives and workloads."""

import csv
from collections.abc import Iterator, Sequence
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np

from ndfn_dev import ROOT, cells, command, peers, probe
from ndfn_dev.command import Array, Function
from ndfn_dev.sampling import log_uniform

CELL_POINTS = 512
# Results are compared on this many of them. A peer may miss a few, as beside a zero.
COMPARED_POINTS, MISSES_ALLOWED = 64, 2
PEER_TOLERANCE = 1e-9
SAMPLE_POINTS = 1 << 14
# For these, SciPy takes a step for each unit of a negative last argument, and would need hours.
PEER_LOWEST = {"polygamma": -100, "hurwitz_zeta": -100}
# The same for each unit of the first two arguments.
PEER_LARGEST = {"hyperu": 1e4}


class Timing(NamedTuple):
    label: str
    ours: float  # ns for an element
    theirs: float  # of what it is compared with
    careful: float  # calls of the careful path for an element

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def mean_ratio(timings: Sequence[Timing]) -> float:
    return geometric_mean(timing.ratio for timing in timings)


def by_ratio(timings: Sequence[Timing]) -> list[Timing]:
    return sorted(timings, key=lambda timing: timing.ratio)


def timing_of(
    label: str,
    function: Function,
    arguments: Sequence[Array],
    dtype: str,
    theirs: float,
    variable: str = "",
) -> Timing:
    ours = probe.nanoseconds(probe.timed_function(function, dtype, variable), arguments)
    count = CELL_POINTS if ours < 1000 else COMPARED_POINTS
    some = [a[:count] if a.ndim else a for a in arguments]
    return Timing(label, ours, theirs, probe.call(function, some, dtype, variable).careful / count)


def against_peer(label: str, function: Function, arguments: Sequence[Array], dtype: str) -> Timing:
    peer = probe.timed_peer(peers.python_peer(function.name).function)
    return timing_of(label, function, arguments, dtype, probe.nanoseconds(peer, arguments))


def peer_is_right(function: Function, arguments: Sequence[Array]) -> bool:
    some = cells.stored(function, [a[:COMPARED_POINTS] for a in arguments], "float64")
    ours = probe.call(function, some, "float64").values
    try:
        theirs = peers.python_peer(function.name).function(*some)
    except OverflowError:
        return False
    close = np.isclose(theirs, ours, rtol=PEER_TOLERANCE, atol=1e-300, equal_nan=True)
    return bool(np.count_nonzero(~close) <= MISSES_ALLOWED)


def map_of(
    function: Function, dtypes: Sequence[str], most: int = cells.MOST_CELLS
) -> dict[str, list[Timing]]:
    """For each type, the cells in which SciPy or NumPy is right in float64."""
    chosen = cells.cells_of(function, most)
    timings: dict[str, list[Timing]] = {dtype: [] for dtype in dtypes}
    for cell, *arguments in zip(chosen, *cells.draw(function, chosen, CELL_POINTS), strict=True):
        lowest = PEER_LOWEST.get(function.name, -np.inf)
        is_endless = np.abs(arguments[:2]).max() > PEER_LARGEST.get(function.name, np.inf)
        if is_endless or arguments[-1].min() < lowest or not peer_is_right(function, arguments):
            continue
        for dtype in dtypes:
            typed = cells.stored(function, arguments, dtype)
            timings[dtype].append(
                against_peer(cells.label_of(function, cell), function, typed, dtype)
            )
    return timings


def working_sample(function: Function, dtype: str) -> tuple[list[Array], float]:
    """Arguments on the working range, and ndfn's time on them."""
    arguments = function.sample(cells.generator_for(function), SAMPLE_POINTS, dtype)
    return arguments, probe.nanoseconds(probe.timed_function(function, dtype), arguments)


def holes_of(function: Function, dtype: str) -> list[Timing]:
    """Data with special values in a third of its places, against clean data."""
    clean, time = working_sample(function, dtype)
    holes = np.random.default_rng(1).random(SAMPLE_POINTS) < 1 / 3
    timings = []
    for label, special in cells.with_special_values(function, SAMPLE_POINTS):
        mixed = [np.where(holes, *pair) for pair in zip(special, clean, strict=True)]
        timings.append(
            timing_of(label, function, cells.stored(function, mixed, dtype), dtype, time)
        )
    return timings


def derivatives_of(function: Function, dtype: str) -> list[Timing]:
    """Each derivative on the working range, against the value."""
    arguments, value = working_sample(function, dtype)
    return [timing_of(v, function, arguments, dtype, value, v) for v in function.variables]


def workload_arguments(function: Function, text: str) -> tuple[list[Array], str]:
    """Evaluates a row's Python expression. It also returns the type of the last array."""
    rng, count = np.random.default_rng(1), SAMPLE_POINTS
    names: dict[str, Any] = {
        "U": lambda low, high: rng.uniform(low, high, count),
        "L": lambda low, high: log_uniform(rng, count, low, high),
        "I": lambda low, high: rng.integers(low, high, count, endpoint=True),
        "holes": lambda x, value, share: np.where(rng.random(count) < share, value, x),
        "f4": np.float32,
        "nan": np.nan,
        "rng": rng,
        "N": count,
    }
    values = [np.asarray(value) for value in eval(f"({text},)", names)]
    dtype = "float32" if values[-1].dtype == np.float32 else "float64"
    typed = cells.stored(function, values, dtype)
    return [a if a.ndim else a.astype(float) for a in typed], dtype


def workloads(functions: Sequence[Function]) -> Iterator[tuple[Function, Timing]]:
    """The rows of tests/data/workloads.tsv for these functions, against SciPy or NumPy."""
    with (ROOT / "tests/data/workloads.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        function = command.functions()[row["function"]]
        if function not in functions:
            continue
        arguments, dtype = workload_arguments(function, row["operands"])
        # A whole number stays one, since SciPy would choose another method for a real degree.
        theirs = cells.stored(function, arguments, dtype)
        peer = probe.timed_peer(peers.python_peer(function.name).function)
        time = probe.nanoseconds(peer, theirs)
        yield function, timing_of(row["workload"], function, arguments, dtype, time)
