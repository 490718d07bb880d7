"""Runs the ndfn program, and reads its function table."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ndfn_dev import ROOT

Array = NDArray[Any]
PROGRAM = Path(os.environ.get("NDFN", ROOT / "build/ndfn"))
MPI_PROGRAM = f"{PROGRAM}-mpi"
PRECISIONS = ("float32", "float64")
# Working ranges, and ends of them, that the domain keeps from growing.
DOMAIN_RANGES = [(0, 1), (-1, 1), (0.001, 0.999)]
DOMAIN_ENDS = {"hyp2f1": 0.99, "polylog": 1, "erfcinv": 2, "lambertw": -0.36, "lambertw_m1": -0.36}


@dataclass(frozen=True)
class Argument:
    name: str
    whole: bool
    parameter: bool
    low: float
    high: float


@dataclass(frozen=True)
class Function:
    name: str
    family: str
    arguments: tuple[Argument, ...]
    has_kernel: bool
    has_f32_region: bool
    relative_bound: float | None = None  # on the working range in float64, if it is not in ULP

    @property
    def variables(self) -> list[str]:
        """The arguments that have a derivative."""
        return [argument.name for argument in self.arguments if not argument.whole]

    def index(self, name: str) -> int:
        return [argument.name for argument in self.arguments].index(name)

    def widened(self) -> "Function":
        """This function with working ranges that reach ten times as far from zero."""

        def outer(end: float, sign: int) -> float:
            return 10 * end if sign * end > 0 and end != DOMAIN_ENDS.get(self.name) else end

        def widen(a: Argument) -> Argument:
            is_bounded = (a.low, a.high) in DOMAIN_RANGES
            return a if is_bounded else replace(a, low=outer(a.low, -1), high=outer(a.high, 1))

        return replace(self, arguments=tuple(map(widen, self.arguments)))

    def sample(self, rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        """Uniform arguments on the working range, with whole-number arguments as int32."""
        return [
            rng.integers(int(a.low), int(a.high), count, dtype=np.int32, endpoint=True)
            if a.whole
            else rng.uniform(a.low, a.high, count).astype(dtype)
            for a in self.arguments
        ]


def output_of(*arguments: object, simd: str = "") -> str:
    command = [str(PROGRAM), *map(str, arguments)]
    return subprocess.check_output(command, text=True, env={**os.environ, "NDFN_SIMD": simd})


@cache
def catalogue() -> Any:
    return json.loads(output_of("functions", "--json"))


@cache
def functions() -> dict[str, Function]:
    """The functions by name, without the exact ones and those whose results are complex."""
    return {
        entry["name"]: Function(
            entry["name"],
            entry["family"],
            tuple(
                Argument(a["name"], a["whole"], a["parameter"], *a["range"])
                for a in entry["arguments"]
            ),
            entry["kernel"],
            entry["f32_region"],
            entry["relative_bound"],
        )
        for entry in catalogue()["functions"]
        if entry["family"] != "basic" and not entry["complex_result"]
    }


def named(names: Sequence[str]) -> list[Function]:
    """The functions of these names and families, or all if none is given.

    A name that is both, as `gamma` is, means the function; `gamma/` is the family.
    """
    known = functions()
    chosen = [] if names else list(known.values())
    for name in names:
        found = (
            [known[name]]
            if name in known
            else [f for f in known.values() if f.family == name.rstrip("/")]
        )
        if not found:
            raise SystemExit(f"there is no function or family {name}")
        chosen += found
    return chosen


def simd_targets() -> list[str]:
    """The program's instruction sets that this machine can run, slowest first."""
    return list(catalogue()["simd"])


def save_arguments(folder: Path, arguments: Sequence[Array]) -> list[Path]:
    paths = [folder / f"argument{i}.npy" for i in range(len(arguments))]
    for path, values in zip(paths, arguments, strict=True):
        np.save(path, values)
    return paths


def evaluate(
    name: str, arguments: Sequence[Array], dtype: str, simd: str = "", *, variable: str = ""
) -> tuple[Array, int]:
    """The results, or their derivatives in a variable, and how many took the careful path."""
    with tempfile.TemporaryDirectory() as folder:
        paths = save_arguments(Path(folder), arguments)
        result = Path(folder) / "result.npy"
        options = ["--dtype", dtype, "--json", "-q", *(["--deriv", variable] if variable else [])]
        report = output_of(name, *paths, "-o", result, *options, simd=simd)
        return np.load(result), json.loads(report)["careful"]


def evaluate_second(
    function: Function, pair: tuple[str, str], arguments: Sequence[Array], simd: str = ""
) -> tuple[Array, int]:
    """The float64 second derivatives in two arguments, and how many took the careful path."""
    names = [argument.name for argument in function.arguments]
    formula = f"deriv(deriv({function.name}({', '.join(names)}), {pair[0]}), {pair[1]})"
    with tempfile.TemporaryDirectory() as folder:
        paths = save_arguments(Path(folder), arguments)
        operands = [f"{name}={path}" for name, path in zip(names, paths, strict=True)]
        result = Path(folder) / "result.npy"
        options = ["-o", result, "--dtype", "float64", "--json", "-q"]
        report = output_of("eval", formula, *operands, *options, simd=simd)
        return np.load(result), json.loads(report)["careful"]


def mpirun(ranks: int) -> list[str]:
    """Open MPI's launcher, for ranks on this machine alone, however few its cores."""
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    local = ["--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
    return ["mpirun", "-n", str(ranks), "--oversubscribe", "--bind-to", "none", *local, *as_root]
