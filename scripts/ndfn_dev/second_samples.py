"""The contract for second derivatives, and the points that are stored for its tests."""

from dataclasses import dataclass

import numpy as np

from ndfn_dev import ROOT, command, contract
from ndfn_dev.command import Array, Function

FOLDER = ROOT / "tests/data/second-derivatives"
VARIABLE_BOUND = 1e-11
PARAMETER_BOUND = 1e-8

Pair = tuple[str, str]


def parameters_in(function: Function, pair: Pair) -> int:
    return sum(function.arguments[function.index(name)].parameter for name in pair)


def has_rule(function: Function, pair: Pair) -> bool:
    if function.relative_bound or function.name in ("log_stdtr", "log_fdtrc"):
        return parameters_in(function, pair) == 0
    return parameters_in(function, pair) < 2 or function.name in ("hurwitz_zeta", "voigt_profile")


def all_pairs(function: Function) -> list[Pair]:
    return [(a, b) for i, a in enumerate(function.variables) for b in function.variables[i:]]


def pairs_of(function: Function) -> list[Pair]:
    return [pair for pair in all_pairs(function) if has_rule(function, pair)]


@dataclass(frozen=True)
class SecondSample:
    """Points with the true values of a second derivative.

    The rows are the arguments, the nearest float64 to the truth, the amplitude, and whether NaN is
    allowed.
    """

    function: Function
    pair: Pair
    rows: Array

    @property
    def arguments(self) -> list[Array]:
        return list(self.rows[:-3])

    @property
    def bound(self) -> float:
        return PARAMETER_BOUND if parameters_in(self.function, self.pair) else VARIABLE_BOUND

    def evaluate(self, simd: str = "") -> Array:
        return command.evaluate_second(self.function, self.pair, self.arguments, simd)[0]

    def errors(self, results: Array) -> contract.Errors:
        nearest, amplitude, unsolved = self.rows[-3:]
        truth = np.where(np.isnan(results) & (unsolved != 0), np.nan, nearest)
        return contract.errors_of(results, np.array([truth, np.zeros_like(truth)]), amplitude)

    def shares(self, results: Array) -> Array:
        """Each error against its bound: at most 1 wherever the contract is kept."""
        return self.errors(results).share_of_loose_bound(self.bound)


def store(samples: list[SecondSample]) -> None:
    """Writes the samples, which are all of one function, to that function's file."""
    FOLDER.mkdir(exist_ok=True)
    arrays = {"_".join(sample.pair): sample.rows for sample in samples}
    np.savez_compressed(FOLDER / f"{samples[0].function.name}.npz", **arrays)


def stored(function: Function, pair: Pair) -> SecondSample:
    path = FOLDER / f"{function.name}.npz"
    if not path.exists():
        raise LookupError(f"run scripts/second_accuracy.py {function.name} --store")
    with np.load(path) as arrays:
        return SecondSample(function, pair, arrays["_".join(pair)])
