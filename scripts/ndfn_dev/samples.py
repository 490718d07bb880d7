"""Points with their true values, and the sample of them that is stored for the tests."""

from dataclasses import dataclass

import numpy as np

from ndfn_dev import ROOT, command, contract
from ndfn_dev.command import Array, Function

FOLDER = ROOT / "tests/data/samples"


@dataclass(frozen=True)
class Sample:
    """Points with a function's true values, or with those of its derivative in `variable`.

    The rows are the arguments, the nearest float64 to the truth, what that leaves over, the
    amplitude, and whether NaN is allowed.
    """

    function: Function
    dtype: str
    variable: str
    rows: Array

    @property
    def arguments(self) -> list[Array]:
        return list(self.rows[:-4])

    def errors(self, results: Array) -> contract.Errors:
        nearest, rest, amplitude, unsolved = self.rows[-4:]
        excused = np.isnan(results) & (unsolved != 0)
        return contract.errors_of(
            results, np.array([np.where(excused, np.nan, nearest), rest]), amplitude
        )

    def shares(self, results: Array) -> Array:
        """Each error against its bound: at most 1 wherever the contract is kept."""
        errors = self.errors(results)
        if not self.variable:
            on_range = contract.in_working_range(self.function, self.arguments)
            return errors.share_of_bound(self.function, on_range=on_range)
        if self.function.arguments[self.function.index(self.variable)].parameter:
            return errors.share_of_loose_bound(contract.PARAMETER_BOUND)
        return errors.share_of_loose_bound()

    def evaluate(self, simd: str) -> tuple[Array, int]:
        return command.evaluate(
            self.function.name, self.arguments, self.dtype, simd, variable=self.variable
        )


def key_of(dtype: str, variable: str) -> str:
    return f"{dtype}_{variable}" if variable else dtype


def store(samples: list[Sample]) -> None:
    """Writes the samples, which are all of one function, to that function's file."""
    FOLDER.mkdir(exist_ok=True)
    arrays = {key_of(sample.dtype, sample.variable): sample.rows for sample in samples}
    np.savez_compressed(FOLDER / f"{samples[0].function.name}.npz", **arrays)


def stored(function: Function, dtype: str, variable: str) -> Sample:
    path = FOLDER / f"{function.name}.npz"
    if not path.exists():
        raise LookupError(f"no samples are stored; run scripts/accuracy.py {function.name} --store")
    with np.load(path) as arrays:
        return Sample(function, dtype, variable, arrays[key_of(dtype, variable)])
