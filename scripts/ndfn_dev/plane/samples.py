"""Points with their true values and errors, and the samples that are stored for the tests."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ndfn_dev import ROOT, command
from ndfn_dev.command import Array
from ndfn_dev.plane.cases import CASES, Case

FOLDER = ROOT / "tests/data/complex"
# A function that is not holomorphic is differentiated in this direction.
DIRECTION = 1 + 2j
# What is measured: the value in each type, and each derivative.
VALUES = ("complex128", "complex64")
DERIVATIVE_BOUNDS = {"1": 1e-12, "2": 1e-11, "v": 1e-9}


def formula_of(case: Case, quantity: str) -> str:
    if quantity in VALUES:
        return case.formula
    if quantity == "v":
        return f"deriv({case.formula}, v)"
    if case.is_holomorphic:
        return f"deriv({case.formula}, {case.variable}, {quantity})"
    return f"deriv({case.formula.replace('z', f'z + {DIRECTION}*t')}, t)"


def evaluate(
    formula: str, operands: dict[str, Array], dtype: str, simd: str = ""
) -> tuple[Array, int]:
    """The results, and how many calls took the careful path."""
    with tempfile.TemporaryDirectory() as folder:
        paths = command.save_arguments(Path(folder), list(operands.values()))
        texts = [f"{name}={path}" for name, path in zip(operands, paths, strict=True)]
        result = Path(folder) / "result.npy"
        options = ["-o", result, "--dtype", dtype, "--json", "-q"]
        report = command.output_of("eval", formula, *texts, *options, simd=simd)
        return np.load(result), json.loads(report)["careful"]


@dataclass(frozen=True)
class Sample:
    """The rows are the arguments, the nearest complex128 to the truth, the ratios of what that
    leaves over to each of its parts, and the amplitude."""

    name: str
    quantity: str
    rows: Array

    @property
    def case(self) -> Case:
        return CASES[self.name]

    def operands(self) -> dict[str, Array]:
        kinds = self.case.points(np.random.default_rng(0), 1)
        rows = [
            row if np.iscomplexobj(kind) else row.real
            for row, kind in zip(self.rows, kinds, strict=False)
        ]
        return dict(zip(self.case.names, rows, strict=True))

    def evaluate(self, simd: str = "") -> tuple[Array, int]:
        operands = self.operands()
        if self.quantity == "1" and not self.case.is_holomorphic:
            operands["t"] = np.zeros(1)
        dtype = self.quantity if self.quantity in VALUES else "complex128"
        return evaluate(formula_of(self.case, self.quantity), operands, dtype, simd)

    @np.errstate(all="ignore")
    def errors(self, results: Array) -> Array:
        """In ULP of each part or of a complex64's modulus, and otherwise relative."""
        truth, rest, amplitude = self.rows[-3:]
        info = np.finfo(results.dtype)
        got = np.array([results.real, results.imag], np.longdouble)
        want = np.array([truth.real, truth.imag], np.longdouble) * (
            1 + np.array([rest.real, rest.imag], np.longdouble)
        )
        # Beyond the range, infinity is right. It counts as the range's end.
        end = np.longdouble(info.max) * (1 + np.longdouble(info.eps))
        misses = np.abs(np.clip(got, -end, end) - np.clip(want, -end, end))
        misses = np.where(np.isnan(misses), np.inf, misses)
        modulus = np.minimum(np.hypot(*want), end)

        def ulp(size: Array) -> Array:
            return np.asarray(2 ** np.floor(np.log2(np.clip(size, info.tiny, info.max))) * info.eps)

        if self.quantity == "complex128" and self.case.is_elementary:
            return np.asarray((misses / ulp(np.abs(want))).max(axis=0), float)
        # Where the modulus overflows, a part need only be a number. A derivative's may be NaN.
        is_infinite = np.isinf(got).any(axis=0) & ~np.isnan(got).any(axis=0)
        overflows = (modulus >= end) & (
            is_infinite if self.quantity in VALUES else ~np.isfinite(results)
        )
        miss = np.where(overflows, 0, np.hypot(*misses))
        if self.quantity == "complex64":
            return np.asarray(miss / ulp(modulus), float)
        miss = np.maximum(miss - 3 * np.longdouble(info.smallest_subnormal), 0)
        return np.asarray(miss / np.maximum(np.maximum(modulus, amplitude.real), info.tiny), float)

    def is_on_range(self) -> Array:
        return np.asarray((np.abs(self.rows[:-3]) <= 50).all(axis=0))

    def shares(self, results: Array) -> Array:
        """Each error against its bound: at most 1 wherever the contract is kept."""
        if self.quantity == "complex128":
            bound = 4 if self.case.is_elementary else np.where(self.is_on_range(), 1e-13, 1e-12)
            return np.asarray(self.errors(results) / bound)
        return self.errors(results) / DERIVATIVE_BOUNDS.get(self.quantity, 2)


def store(samples: list[Sample]) -> None:
    """Writes the samples, which are all of one case, to its file."""
    FOLDER.mkdir(exist_ok=True)
    np.savez_compressed(FOLDER / f"{samples[0].name}.npz", **{s.quantity: s.rows for s in samples})


def stored(name: str, quantity: str) -> Sample:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        return Sample(name, quantity, arrays[quantity])
