"""Runs the ndfn program, and reads its function table."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ndfn_dev import ROOT

Array = NDArray[Any]
PROGRAM = Path(os.environ.get("NDFN", ROOT / "build/ndfn"))
PRECISIONS = ("float32", "float64")


@dataclass(frozen=True)
class Argument:
    name: str
    whole: bool
    low: float
    high: float


@dataclass(frozen=True)
class Function:
    name: str
    family: str
    arguments: tuple[Argument, ...]

    def sample(self, rng: np.random.Generator, count: int, dtype: str) -> list[Array]:
        """Uniform on the working range, with whole-number arguments as int32."""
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


def functions() -> dict[str, Function]:
    """Without the basic family, whose results are exact."""
    return {
        entry["name"]: Function(
            entry["name"],
            entry["family"],
            tuple(Argument(a["name"], a["whole"], *a["range"]) for a in entry["arguments"]),
        )
        for entry in catalogue()["functions"]
        if entry["family"] != "basic"
    }


def simd_targets() -> list[str]:
    """Those that this machine runs, slowest first."""
    return list(catalogue()["simd"])


def save_arguments(folder: Path, arguments: Sequence[Array]) -> list[Path]:
    paths = [folder / f"argument{i}.npy" for i in range(len(arguments))]
    for path, values in zip(paths, arguments, strict=True):
        np.save(path, values)
    return paths


def evaluate(
    name: str, arguments: Sequence[Array], dtype: str, simd: str = ""
) -> tuple[Array, int]:
    """The results, and how many of them took the careful path."""
    with tempfile.TemporaryDirectory() as folder:
        paths = save_arguments(Path(folder), arguments)
        result = Path(folder) / "result.npy"
        report = output_of(name, *paths, "--dtype", dtype, "-o", result, "--json", "-q", simd=simd)
        return np.load(result), json.loads(report)["careful"]
