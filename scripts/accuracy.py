#!/usr/bin/python3
"""Measure each function's error on every SIMD target, and write the table of docs/accuracy.md."""

import argparse
import hashlib
import sys
from collections.abc import Sequence
from multiprocessing import Pool

import numpy as np
import scipy

from ndfn_dev import ROOT, command, contract, peers, report, slopes
from ndfn_dev.command import Array, Function

CACHE = ROOT / "build/references"
PIECE = 20_000
# On the working range. The Bessel kernels' tables have the most pieces to try.
POINTS, BESSEL_POINTS = 200_000, 1_000_000


def cached_piece(function: Function, arguments: Sequence[Array]) -> Array:
    digest = hashlib.sha256(b"".join(a.tobytes() for a in arguments)).hexdigest()
    path = CACHE / f"{function.name}-{digest[:24]}.npy"
    if not path.exists():
        unfinished = path.with_suffix(".part.npy")
        np.save(unfinished, contract.reference_values(function, arguments))
        unfinished.rename(path)
    return np.asarray(np.load(path))


def references(function: Function, arguments: Sequence[Array]) -> Array:
    CACHE.mkdir(parents=True, exist_ok=True)
    starts = range(0, len(arguments[0]), PIECE)
    pieces = [(function, [a[i : i + PIECE] for a in arguments]) for i in starts]
    with Pool() as pool:
        return np.concatenate(pool.starmap(cached_piece, pieces, chunksize=1), axis=1)


def is_kept(label: str, shares: Array, arguments: Sequence[Array], setting: str) -> bool:
    """Prints the worst point if it breaks the contract."""
    if shares.max() > 1:
        worst = [a[shares.argmax()].item() for a in arguments]
        print(f"{label}{worst} is outside the contract: {setting}")
    return bool(shares.max() <= 1)


class Measurement:
    """One function and precision on one set of arguments."""

    def __init__(
        self, function: Function, dtype: str, arguments: list[Array], *, on_range: bool
    ) -> None:
        self.reference = references(function, arguments)
        self.amplitude = contract.check_of(function).amplitude(*arguments)
        strict = on_range or contract.in_working_range(function, arguments)
        self.kept = True
        self.ulps: dict[str, float] = {}
        self.careful_share = 0.0
        for simd in command.simd_targets():
            results, careful = command.evaluate(function.name, arguments, dtype, simd)
            errors = self.errors(results)
            self.ulps[simd] = errors.ulps.max()
            self.careful_share = max(self.careful_share, careful / len(results))
            shares = errors.share_of_bound(function, on_range=strict)
            self.kept &= is_kept(function.name, shares, arguments, f"{dtype} on {simd}")

    def errors(self, results: Array) -> contract.Errors:
        return contract.errors_of(results, self.reference, self.amplitude)


def measure_slopes(function: Function, dtype: str, points: int) -> tuple[float, bool]:
    """The largest error in ULP of any rule on any target, and whether the contract was kept."""
    samples = slopes.sample(function, np.random.default_rng(3), points, dtype)
    worst, kept = 0.0, True
    for index in slopes.variables_of(function):
        arguments, by_target = slopes.errors_of(function, samples, index, dtype)
        for simd, errors in by_target.items():
            worst = max(worst, errors.ulps.max())
            label = f"the derivative in {function.arguments[index].name} of {function.name}"
            kept &= is_kept(label, errors.share_of_loose_bound(), arguments, f"{dtype} on {simd}")
    return worst, kept


def measure(function: Function, dtype: str, options: argparse.Namespace) -> tuple[list[str], bool]:
    """The table's row, and whether the contract was kept."""
    points = options.points or (BESSEL_POINTS if function.family == "bessel" else POINTS)
    arguments = function.sample(np.random.default_rng(1), points, dtype)
    inside = Measurement(function, dtype, arguments, on_range=True)
    rival = inside.errors(peers.python_peer(function.name).function(*arguments).astype(dtype))
    elsewhere = contract.check_of(function).elsewhere(
        np.random.default_rng(2), options.others, dtype
    )
    outside = Measurement(function, dtype, elsewhere, on_range=False)
    slope_ulps, slopes_kept = measure_slopes(function, dtype, options.slopes)
    row = [
        f"`{function.name}`",
        dtype,
        str(contract.ulp_bound(function, dtype)),
        *(f"{ulps:.2f}" for ulps in inside.ulps.values()),
        f"{rival.ulps.max():.3g}",
        f"{100 * inside.careful_share:.2g}%",
        f"{max(outside.ulps.values()):.3g}",
        f"{slope_ulps:.3g}",
    ]
    print(*row, flush=True)
    return row, inside.kept and outside.kept and slopes_kept


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FUNCTION", help="only these; docs stay as is")
    parser.add_argument("--points", type=int, help="on the working range")
    parser.add_argument("--others", type=int, default=20_000, help="elsewhere in the domain")
    parser.add_argument("--slopes", type=int, default=2000, help="for each derivative rule")
    options = parser.parse_args()
    known = command.functions()
    measured = [
        measure(known[name], dtype, options)
        for name in options.names or known
        for dtype in command.PRECISIONS
    ]
    if not options.names:
        header = ["Function", "Type", "Bound", *command.simd_targets()]
        header += ["Rival", "Careful path", "Elsewhere", "Derivative"]
        method = (
            f"{options.points or POINTS:,} points of the working range "
            f"({options.points or BESSEL_POINTS:,} for Bessel), {options.others:,} elsewhere and "
            f"{options.slopes:,} for each derivative,\non {report.processor()}, "
            f"with NumPy {np.__version__} and SciPy {scipy.__version__}.\n\n"
        )
        report.publish(
            "accuracy.md", "errors", method + report.table(header, (r for r, _ in measured))
        )
    return 0 if all(kept for _, kept in measured) else 1


if __name__ == "__main__":
    sys.exit(main())
