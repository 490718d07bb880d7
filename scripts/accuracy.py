#!/usr/bin/env python3
"""Measure each function's error on every instruction set, and write docs/accuracy.md's table."""

import argparse
import sys
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import Pool

import numpy as np
import scipy

from ndfn_dev import command, contract, peers, references, report, samples
from ndfn_dev.command import Array, Function
from ndfn_dev.samples import Sample

# How many points are stored from the working range, from elsewhere, and for each derivative.
STORED_INSIDE, STORED_OUTSIDE, STORED_DERIVATIVES = 60, 140, 50
# The share of the points outside the working range, and of a derivative's, that need a reference.
LEAST_KNOWN = 0.9
LEAST_KNOWN_DERIVATIVES = 0.6
SHOWN_FAILURES = 4


def sample_at(
    function: Function, dtype: str, variable: str, arguments: list[Array], *, fresh: bool
) -> Sample:
    """The true values at these arguments, without the points that the reference cannot reach."""
    check = references.checks()[function.name]
    nearest, rest, known = references.values_at(function, variable, arguments, fresh=fresh)
    amplitude = check.derivative_amplitudes.get(variable) if variable else check.amplitude
    with np.errstate(all="ignore"):
        size = amplitude(*arguments) if amplitude and dtype == "float64" else 0
        unsolved = check.unsolved(*arguments, variable=variable) if check.unsolved else False
    excused = np.asarray(unsolved) & ~contract.in_working_range(function, arguments)
    # An infinite amplitude would excuse any error.
    rows = np.broadcast_arrays(
        *arguments, nearest, rest, np.where(np.isfinite(size), size, 0), excused
    )
    return Sample(function, dtype, variable, np.array(rows, np.float64)[:, known != 0])


@dataclass
class Measurement:
    """A sample's errors on every instruction set, and whether they keep the contract."""

    sample: Sample
    label: str
    least_points: float
    pinned: int = 0

    def __post_init__(self) -> None:
        self.ulps: dict[str, float] = {}
        self.careful_share = 0.0
        self.shares = np.zeros(self.sample.rows.shape[1])
        for simd in command.simd_targets():
            results, careful = self.sample.evaluate(simd)
            self.ulps[simd] = self.sample.errors(results).ulps.max()
            self.careful_share = max(self.careful_share, careful / len(results))
            shares = self.sample.shares(results)
            if (shares > np.maximum(self.shares, 1)).any():
                self.show_worst(shares, results, simd)
            self.shares = np.maximum(self.shares, shares)
        if len(self.shares) < self.least_points:
            print(f"{self.label}: only {len(self.shares)} points have a reference")
        self.kept = self.shares.max() <= 1 and len(self.shares) >= self.least_points

    def show_worst(self, shares: Array, results: Array, simd: str) -> None:
        broken = np.argsort(-shares)[: np.count_nonzero(shares > 1)]
        print(f"{self.label} on {simd}: {len(broken)} points are outside the contract")
        for i in broken[:: -(-len(broken) // SHOWN_FAILURES)]:
            *point, truth = self.sample.rows[:-3, i].tolist()
            print(f"  {point} gave {results[i].item()} for {truth}: {shares[i]:.3g} bounds")

    def excerpt(self, count: int) -> Array:
        """The pinned points, the worst tenth, and evenly spaced others."""
        evenly = np.linspace(0, len(self.shares) - 1, count).astype(int)
        worst = np.argsort(-self.shares, kind="stable")[: count // 10]
        return self.sample.rows[:, np.unique([*range(self.pinned), *evenly, *worst])]


def joined(*groups: list[Array]) -> list[Array]:
    return [np.concatenate(parts) for parts in zip(*groups, strict=True)]


def pinned_points(function: Function, dtype: str) -> list[Array]:
    """The points that every sample includes, without those that overflow this type."""
    points = np.array(references.checks()[function.name].pinned, float).reshape(
        -1, len(function.arguments)
    )
    with np.errstate(over="ignore"):
        points = points[np.isfinite(points.astype(dtype)).all(axis=1)]
    return [
        column.astype(np.int64 if a.whole else dtype)
        for a, column in zip(function.arguments, points.T, strict=True)
    ]


def measure(
    function: Function, dtype: str, options: argparse.Namespace
) -> tuple[list[str], list[Sample], bool]:
    """The table's row, the samples to store, and whether the contract was kept."""
    elsewhere = references.checks()[function.name].elsewhere
    rng = np.random.default_rng
    pinned = pinned_points(function, dtype)

    def measured(label: str, variable: str, arguments: list[Array]) -> Measurement:
        sample = sample_at(function, dtype, variable, arguments, fresh=options.fresh)
        share = LEAST_KNOWN_DERIVATIVES if variable else 1 if label == "on range" else LEAST_KNOWN
        return Measurement(
            sample, f"{function.name} {dtype} {label}", share * len(arguments[0]), len(pinned[0])
        )

    inside = measured("on range", "", function.sample(rng(1), options.points, dtype))
    tenth = options.others // 10
    wide = function.widened().sample(rng(5), tenth, dtype)
    others = joined(pinned, wide, elsewhere(rng(2), options.others - tenth, dtype))
    outside = measured("elsewhere", "", others)
    quarter = options.derivatives // 4
    mixed = joined(
        pinned, function.sample(rng(3), quarter, dtype), elsewhere(rng(4), 3 * quarter, dtype)
    )
    derivatives = [measured(f"derivative in {name}", name, mixed) for name in function.variables]

    peer_error = ""
    if inside.kept and peers.has_python_peer(function.name):
        peer = peers.python_peer(function.name).function
        with np.errstate(all="ignore"):
            theirs = peer(*function.sample(rng(1), options.points, dtype)).astype(dtype)
        peer_error = f"{inside.sample.errors(theirs).ulps.max():.3g}"
    row = [
        f"`{function.name}`",
        dtype,
        str(dtype == "float64" and function.relative_bound or contract.ulp_bound(function, dtype)),
        *(f"{ulps:.2f}" for ulps in inside.ulps.values()),
        peer_error,
        f"{100 * inside.careful_share:.3g}%",
        f"{max(outside.ulps.values()):.3g}",
        f"{max(max(derivative.ulps.values()) for derivative in derivatives):.3g}",
    ]
    print(*row, sep=" | ", flush=True)
    values = np.hstack([inside.excerpt(STORED_INSIDE), outside.excerpt(STORED_OUTSIDE)])
    excerpts = [replace(inside.sample, rows=values)]
    excerpts += [
        replace(derivative.sample, rows=derivative.excerpt(STORED_DERIVATIVES))
        for derivative in derivatives
    ]
    return row, excerpts, all(m.kept for m in (inside, outside, *derivatives))


def check(function: Function, options: argparse.Namespace) -> tuple[list[list[str]], bool]:
    rows, excerpts, kept = zip(
        *(measure(function, dtype, options) for dtype in command.PRECISIONS), strict=True
    )
    if options.store:
        samples.store([sample for group in excerpts for sample in group])
    return list(rows), all(kept)


def header() -> list[str]:
    on_range = ["Bound", *command.simd_targets(), "Peer", "Careful path"]
    return ["Function", "Type", *on_range, "Elsewhere", "Derivative"]


def publish(rows: list[list[str]], options: argparse.Namespace) -> None:
    method = (
        f"{options.points:,} points of the working range, {options.others:,} elsewhere and "
        f"{options.derivatives:,} for each derivative,\non {report.processor()}, "
        f"with NumPy {np.__version__} and SciPy {scipy.__version__}.\n\n"
    )
    report.publish("accuracy.md", "errors", method + report.table(header(), rows))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="FUNCTION|FAMILY",
        help="check only these, and leave the table as it is",
    )
    parser.add_argument("--points", type=int, default=20_000, help="on the working range")
    parser.add_argument("--others", type=int, default=10_000, help="elsewhere in the domain")
    parser.add_argument("--derivatives", type=int, default=1000, help="for each derivative rule")
    parser.add_argument("--fresh", action="store_true", help="compute the cached references again")
    parser.add_argument("--store", action="store_true", help="rewrite tests/data/samples")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each CPU")
    options = parser.parse_args()
    print(*header(), sep=" | ", flush=True)
    with Pool(options.jobs) as pool:
        checked = pool.map(
            partial(check, options=options), command.named(options.names), chunksize=1
        )
    if not options.names:
        publish([row for rows, _ in checked for row in rows], options)
    is_kept = all(kept for _, kept in checked)
    print("Every error is within the contract." if is_kept else "The contract is broken.")
    return 0 if is_kept else 1


if __name__ == "__main__":
    sys.exit(main())
