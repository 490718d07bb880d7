"""The benchmark's tables of speed on one core."""

import csv
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np

from ndfn_dev import ROOT, command, peers, report, timing
from ndfn_dev.command import PRECISIONS, Array, Function
from ndfn_dev.races import Race, race

# The headline pair, and one of each kind of kernel.
REARRANGED = ["yn", "jn", "kv", "gamma", "gammainc", "erf", "exp1", "eval_legendre", "xlogy"]


class Row(NamedTuple):
    cells: list[str]
    ratios: Sequence[float | None]  # those that the last row averages


def catalogued(kernel: str, *, elementary: bool) -> list[Function]:
    with (ROOT / "tests/data/catalogue.tsv").open() as file:
        return [
            command.functions()[row["name"]]
            for row in csv.DictReader(file, delimiter="\t")
            if row["kernel"] == kernel
            and (row["family"] == "elementary") == elementary
            and peers.has_python_peer(row["name"])
        ]


def measured(
    functions: Iterable[Function], row_of: Callable[[Function], Row]
) -> tuple[list[list[str]], list[str]]:
    """A line for each function, and the geometric mean of each of its ratios."""
    lines, ratios = [], []
    # Before JAX is first imported, so that it makes one thread.
    with timing.one_cpu(), np.errstate(all="ignore"):
        for function in functions:
            row = row_of(function)
            lines.append([f"`{function.name}`", *row.cells])
            ratios.append(row.ratios)
            print(*lines[-1], flush=True)
    columns = zip(*ratios, strict=True)
    return lines, [f"{geometric_mean(filter(None, column)):.1f}" for column in columns]


def cells_of(one: Race, peer: str) -> list[str]:
    return [f"{one.ours:.1f}", f"{peer} {one.theirs[peer]:.1f}", f"{one.ratio(peer):.1f}"]


def header(*columns: str) -> list[str]:
    return ["Function", *(cell for dtype in PRECISIONS for cell in (dtype, *columns))]


def summary(means: Sequence[str]) -> list[str]:
    half = len(means) // 2
    return ["Geometric mean", "", "", *means[:half], "", "", *means[half:]]


def against_fastest(functions: Iterable[Function], folder: Path) -> str:
    def row_of(function: Function) -> Row:
        races = [race(function, dtype, folder) for dtype in PRECISIONS]
        return Row(
            [cell for one in races for cell in cells_of(one, one.fastest)],
            [one.ratio() for one in races],
        )

    lines, means = measured(functions, row_of)
    return report.table(header("Fastest peer", "Ratio"), [*lines, summary(means)])


def against_script(functions: Iterable[Function], folder: Path) -> str:
    def row_of(function: Function) -> Row:
        peer = peers.python_peer(function.name).library
        races = [race(function, dtype, folder, required=peer) for dtype in PRECISIONS]
        cells = [cell for one in races for cell in (*cells_of(one, peer), f"{one.ratio():.1f}")]
        return Row(cells, [one.ratio(name) for one in races for name in (peer, "")])

    lines, means = measured(functions, row_of)
    return report.table(header("Peer", "Ratio", "Ratio to the fastest"), [*lines, summary(means)])


def in_order(arguments: list[Array]) -> list[Array]:
    return [*arguments[:-1], np.sort(arguments[-1])]


def with_constants(arguments: list[Array]) -> list[Array]:
    return [*(np.array(a.mean(), a.dtype) for a in arguments[:-1]), arguments[-1]]


def in_threes(arguments: list[Array]) -> list[Array]:
    *others, x = arguments
    quartiles = [np.quantile(a[:1000], [0.25, 0.5, 0.75]).astype(a.dtype) for a in others]
    return [*quartiles, x[: len(x) // 300 * 300].reshape(-1, 100, 3)]


def special(folder: Path) -> str:
    return against_fastest(catalogued("vector", elementary=False), folder)


def elementary(folder: Path) -> str:
    return against_script(catalogued("vector", elementary=True), folder)


def others(folder: Path) -> str:
    functions = [*catalogued("any", elementary=False), *catalogued("any", elementary=True)]
    return against_script(functions, folder)


def rearranged(folder: Path) -> str:
    arrangements = {"Sorted": in_order, "Constant": with_constants, "Last axis of 3": in_threes}

    def row_of(function: Function) -> Row:
        ratios = [
            race(function, dtype, folder, arrange).ratio()
            if arrange != with_constants or len(function.arguments) > 1
            else None
            for arrange in arrangements.values()
            for dtype in PRECISIONS
        ]
        return Row([f"{ratio:.1f}" if ratio else "" for ratio in ratios], ratios)

    lines, means = measured([command.functions()[name] for name in REARRANGED], row_of)
    columns = [f"{name}, {dtype}" for name in arrangements for dtype in PRECISIONS]
    return report.table(["Function", *columns], [*lines, ["Geometric mean", *means]])
