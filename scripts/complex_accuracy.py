#!/usr/bin/python3
"""Measure the complex functions' errors against Arb, and write their table in docs/accuracy.md."""

import argparse
import hashlib
import sys
import zlib
from multiprocessing import Pool

import numpy as np

from ndfn_dev import command, references, report
from ndfn_dev.command import Array
from ndfn_dev.plane import samples, truths
from ndfn_dev.plane.cases import CASES, label_of
from ndfn_dev.plane.samples import VALUES, Sample

STORED_POINTS = 100
# Derivatives and complex64 are checked at this share of the points.
LESSER_SHARE = 20
HEADER = [
    "Function",
    "Points",
    "Within 50",
    "Anywhere",
    "complex64",
    "First",
    "Second",
    "In the order",
]


def true_rows(name: str, quantity: str, arguments: Array) -> Array:
    key = hashlib.sha256(f"{name} {quantity}".encode() + arguments.tobytes()).hexdigest()
    path = references.CACHE / f"complex-{key[:24]}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        found = [truths.truth(name, quantity, point) for point in arguments.T.tolist()]
        np.save(path, np.array(found, complex).reshape(-1, 2).T)
    return np.asarray(np.load(path))


@np.errstate(all="ignore")
def drawn(name: str, quantity: str, count: int) -> Sample:
    """It leaves out 0, whose value is a special one, and the points that Arb cannot settle."""
    case = CASES[name]
    rng = np.random.default_rng(zlib.crc32(f"{name} {quantity}".encode()))
    arguments = np.array(case.points(rng, count), complex)
    if quantity == "complex64":
        arguments = arguments.astype(np.complex64).astype(complex)
    z = arguments[case.names.index(case.variable)]
    usable = np.isfinite(arguments).all(axis=0) & (z != 0) & ~case.is_special(quantity, z)
    arguments = np.ascontiguousarray(arguments[:, usable])
    rows = np.vstack([arguments, true_rows(name, quantity, arguments), np.zeros(usable.sum())])
    return Sample(name, quantity, rows[:, ~np.isnan(rows[-3])])


def add_amplitudes(sample: Sample, wanted: Array) -> None:
    case = sample.case
    if sample.quantity == "complex64" or (case.is_relative and sample.quantity in VALUES):
        return
    index = case.names.index(case.variable)
    sizes = []
    for side in (-1, 1):
        moved = sample.rows[:-3, wanted].copy()
        moved[index].real += side * case.reach(moved[index], moved[0]).real
        sizes.append(np.abs(true_rows(sample.name, sample.quantity, moved)[0]))
    amplitude = np.minimum(*sizes)
    if sample.quantity == "v":
        values = true_rows(sample.name, "complex128", sample.rows[:-3, wanted])[0]
        amplitude = np.fmax(amplitude, 1e-6 * np.abs(values))
    sample.rows[-1, wanted] = np.nan_to_num(amplitude, posinf=0)


def measure(name: str, count: int, store: bool) -> tuple[list[str], list[str]]:
    """A row of the table, and the worst points of each bound that is broken."""
    cells, faults, kept = [], [], []
    for quantity in (*VALUES, *samples.DERIVATIVE_BOUNDS):
        if quantity not in (*VALUES, *CASES[name].derivatives):
            cells.append("")
            continue
        sample = drawn(name, quantity, count if quantity == "complex128" else count // LESSER_SHARE)
        results = [sample.evaluate(simd)[0] for simd in command.simd_targets()]
        add_amplitudes(sample, np.max([sample.shares(r) for r in results], axis=0) > 1 / 16)
        shares = np.max([sample.shares(r) for r in results], axis=0)
        errors = np.max([sample.errors(r) for r in results], axis=0)
        if quantity == "complex128":
            cells += [f"{len(errors):,}", f"{errors[sample.is_on_range()].max():.2g}"]
        cells.append(f"{errors.max():.2g}")
        worst = np.argsort(-shares)
        faults += [
            f"{name} {quantity} ({(shares > 1).sum()}): {sample.rows[:-3, i].tolist()} gives "
            f"{results[-1][i]} for {sample.rows[-3, i]}, {shares[i]:.2g} of the bound"
            for i in worst[:3]
            if shares[i] > 1
        ]
        size = STORED_POINTS if quantity == "complex128" else STORED_POINTS // 4
        kept.append(Sample(name, quantity, sample.rows[:, np.union1d(worst[:5], np.arange(size))]))
    if store and not faults:
        samples.store(kept)
    return [label_of(name), *cells], faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "cases", nargs="*", metavar="CASE", help="check only these, and leave the table as it is"
    )
    parser.add_argument("--points", type=int, default=24_000)
    parser.add_argument("--store", action="store_true", help="rewrite the samples of the tests")
    options = parser.parse_args()
    work = [(name, options.points, options.store) for name in options.cases or CASES]
    print(*HEADER, sep=" | ")
    rows, has_failed = [], False
    with Pool() as pool:
        for pending in [pool.apply_async(measure, job) for job in work]:
            row, faults = pending.get()
            print(" | ".join(row), *faults, sep="\n", flush=True)
            rows.append(row)
            has_failed |= bool(faults)
    if not options.cases:
        method = f"On {report.processor()}, with {' and '.join(command.simd_targets())}.\n\n"
        report.publish("accuracy.md", "complex", method + report.table(HEADER, rows))
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
