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

# One from each family, and the headline pair.
REARRANGED = ["yn", "jn", "kv", "airy_ai", "gamma", "gammainc", "erf", "exp1", "ellipk"]
REARRANGED += ["lambertw", "eval_legendre", "xlogy"]


class Row(NamedTuple):
    cells: list[str]
    ratios: list[float]  # those that the last rows average


def catalogued(kernel: str, *, elementary: bool) -> list[Function]:
    with (ROOT / "tests/data/catalogue.tsv").open() as file:
        return [
            command.functions()[row["name"]]
            for row in csv.DictReader(file, delimiter="\t")
            if row["kernel"] == kernel and (row["family"] == "elementary") == elementary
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
    return lines, [f"{geometric_mean(column):.1f}" for column in zip(*ratios, strict=True)]


def cells_of(races: Sequence[Race], peer: str = "") -> list[str]:
    cells = []
    for one in races:
        name = peer or one.fastest
        cells += [f"{one.ours:.1f}", f"{name} {one.theirs[name]:.1f}", f"{one.ratio(name):.1f}"]
    return cells


def header(peer: str) -> list[str]:
    return ["Function", *(cell for dtype in PRECISIONS for cell in (dtype, peer, "Ratio"))]


def summary(label: str, means: Sequence[str]) -> list[str]:
    return [label, *(cell for mean in means for cell in ("", "", mean))]


def against_fastest(functions: Iterable[Function], folder: Path) -> str:
    def row_of(function: Function) -> Row:
        races = [race(function, dtype, folder) for dtype in PRECISIONS]
        return Row(cells_of(races), [one.ratio() for one in races])

    lines, means = measured(functions, row_of)
    return report.table(header("Fastest peer"), [*lines, summary("Geometric mean", means)])


def against_script(functions: Iterable[Function], folder: Path) -> str:
    def row_of(function: Function) -> Row:
        peer = peers.python_peer(function.name).library
        races = [race(function, dtype, folder, required=peer) for dtype in PRECISIONS]
        return Row(cells_of(races, peer), [one.ratio(name) for name in (peer, "") for one in races])

    lines, means = measured(functions, row_of)
    lines += [summary("Geometric mean", means[:2]), summary("Against the fastest peer", means[2:])]
    return report.table(header("Peer"), lines)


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
    return against_script(catalogued("any", elementary=False), folder)


def wide(folder: Path) -> str:
    functions = catalogued("vector", elementary=False)
    return against_fastest([f.widened() for f in functions if f.widened() != f], folder)


def rearranged(folder: Path) -> str:
    arrangements = {"Sorted": in_order, "Constant": with_constants, "Last axis of 3": in_threes}

    def row_of(function: Function) -> Row:
        ratios = [
            race(function, dtype, folder, arrange).ratio()
            for arrange in arrangements.values()
            for dtype in PRECISIONS
        ]
        return Row([f"{ratio:.1f}" for ratio in ratios], ratios)

    lines, means = measured([command.functions()[name] for name in REARRANGED], row_of)
    columns = [f"{name}, {dtype}" for name in arrangements for dtype in PRECISIONS]
    return report.table(["Function", *columns], [*lines, ["Geometric mean", *means]])
