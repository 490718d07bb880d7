#!/usr/bin/env python3
"""Measure the errors of the second derivatives, and write their table in docs/accuracy.md."""

import argparse
import sys
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from multiprocessing import Pool

import numpy as np

from ndfn_dev import command, references, report, second_domains, second_references, second_samples
from ndfn_dev.command import Array, Function
from ndfn_dev.second_samples import Pair, SecondSample

STORED = 40
LEAST_KNOWN = 0.5
SHOWN_FAILURES = 4
CAREFUL_POINTS = 20_000
# An error over this share of its bound is taken against the amplitude, which is slow to find.
NOTABLE_SHARE = 0.1


@dataclass(frozen=True)
class Measurement:
    excerpt: SecondSample
    worst: float  # relative
    careful_share: float  # of the working range
    kept: bool


def batches_of(function: Function, count: int) -> list[list[Array]]:
    """Points on the working range, ten times as far, over the whole domain, and around seams."""
    rng = np.random.default_rng
    batches = [
        function.sample(rng(1), count // 4, "float64"),
        function.widened().sample(rng(2), count // 8, "float64"),
        references.checks()[function.name].elsewhere(rng(3), 3 * count // 8, "float64"),
        second_domains.around_seams(function, rng(4), count // 4),
    ]
    return [[np.asarray(values, np.float64) for values in batch] for batch in batches]


def sample_of(function: Function, pair: Pair, count: int) -> SecondSample:
    """The true values, without the points that the reference cannot reach."""
    parts = []
    for arguments in batches_of(function, count):
        nearest, known = second_references.values_at(function, pair, arguments)
        unsolved = second_domains.unsolved(function, pair, arguments)
        parts.append(np.array([*arguments, nearest, np.zeros_like(nearest), unsolved])[:, known])
    return SecondSample(function, pair, np.hstack(parts))


def measure(function: Function, pair: Pair, count: int) -> Measurement:
    sample = sample_of(function, pair, count)
    results = [sample.evaluate(simd) for simd in command.simd_targets()]

    def worst_shares() -> Array:
        return np.asarray(np.max([sample.shares(result) for result in results], axis=0))

    for i in np.flatnonzero((worst_shares() > NOTABLE_SHARE) & np.isfinite(results[0])):
        sample.rows[-2, i] = second_references.amplitude_at(function, pair, sample.rows[:-3, i])
    shares = worst_shares()
    is_normal = sample.errors(results[0]).scale > 1e-300
    worst = shares[is_normal].max(initial=0) * sample.bound
    usual = function.sample(np.random.default_rng(5), CAREFUL_POINTS, "float64")
    careful = command.evaluate_second(function, pair, usual)[1] / CAREFUL_POINTS

    label = f"{function.name} in {' and '.join(pair)}"
    print(f"{label}: {worst:.2g} at {len(shares)} points, {careful:.2%} careful", flush=True)
    order = np.argsort(-shares, kind="stable")
    broken = order[: np.count_nonzero(shares > 1)]
    for i in broken[:: -(-len(broken) // SHOWN_FAILURES) or 1]:
        *point, truth = sample.rows[:-2, i].tolist()
        print(
            f"  {point} gave {results[-1][i]} for {truth}: {shares[i]:.3g} bounds ({len(broken)})"
        )
    evenly = np.linspace(0, len(shares) - 1, STORED).astype(int)
    excerpt = replace(sample, rows=sample.rows[:, np.unique([*evenly, *order[: STORED // 8]])])
    kept = len(broken) == 0 and len(shares) >= LEAST_KNOWN * count
    return Measurement(excerpt, worst, careful, kept)


def check(function: Function, options: argparse.Namespace) -> list[Measurement]:
    pairs = second_samples.pairs_of(function)
    measurements = [measure(function, pair, options.points) for pair in pairs]
    if options.store:
        second_samples.store([m.excerpt for m in measurements])
    return measurements


def worst_among(measurements: list[Measurement], bound: float) -> str:
    chosen = [m for m in measurements if m.excerpt.bound == bound]
    if not chosen:
        return ""
    worst = max(chosen, key=lambda m: m.worst)
    return f"{worst.worst:.1e} (`{worst.excerpt.function.name}`)"


def publish(measurements: list[Measurement], count: int) -> None:
    rows = []
    for family, group in groupby(measurements, lambda m: m.excerpt.function.family):
        members = list(group)
        rows.append(
            [
                family,
                str(len(members)),
                worst_among(members, second_samples.VARIABLE_BOUND),
                worst_among(members, second_samples.PARAMETER_BOUND),
                f"{max(m.careful_share for m in members):.2%}",
            ]
        )
    header = ["Family", "Rules", "In variables", "With a parameter", "Careful path"]
    method = (
        f"{count:,} points for each rule, on {report.processor()}, "
        f"with {' and '.join(command.simd_targets())}.\n\n"
    )
    report.publish("accuracy.md", "second derivatives", method + report.table(header, rows))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="FUNCTION|FAMILY",
        help="check only these, and leave the table as it is",
    )
    parser.add_argument("--points", type=int, default=2000, help="for each rule")
    parser.add_argument("--store", action="store_true", help="rewrite the tests' samples")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each CPU")
    options = parser.parse_args()
    with Pool(options.jobs) as pool:
        checked = pool.map(partial(check, options=options), command.named(options.names), 1)
    measurements = [m for group in checked for m in group]
    if not options.names:
        publish(measurements, options.points)
    is_kept = all(m.kept for m in measurements)
    print("Every error is within the contract." if is_kept else "The contract is broken.")
    return 0 if is_kept else 1


if __name__ == "__main__":
    sys.exit(main())
