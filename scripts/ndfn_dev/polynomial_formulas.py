"""The benchmark's formulas of plain arithmetic, against jax.jit and NumPy on one core."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ndfn_dev import map_tables, peers, probe, report, timing
from ndfn_dev.command import Array

ELEMENTS = 1 << 18

# Each is both a formula and a Python expression, with the ranges of its operands.
FORMULAS: dict[str, tuple[str, dict[str, tuple[float, float]]]] = {
    # Rothfusz's regression, from the United States' National Weather Service.
    "Heat index": (
        "-42.379 + 2.04901523*t + 10.14333127*r - 0.22475541*t*r - 6.83783e-3*t**2"
        " - 5.481717e-2*r**2 + 1.22874e-3*t**2*r + 8.5282e-4*t*r**2 - 1.99e-6*t**2*r**2",
        {"t": (80, 110), "r": (40, 100)},
    ),
    # UNESCO's equation of state of 1980, at the surface.
    "Density of sea water": (
        "999.842594 + (6.793952e-2 + (-9.09529e-3 + (1.001685e-4 + (-1.120083e-6"
        " + 6.536332e-9*t)*t)*t)*t)*t"
        " + (0.824493 + (-4.0899e-3 + (7.6438e-5 + (-8.2467e-7 + 5.3875e-9*t)*t)*t)*t)*s"
        " + (-5.72466e-3 + (1.0227e-4 - 1.6546e-6*t)*t)*s*sqrt(s) + 4.8314e-4*s**2",
        {"t": (0, 30), "s": (30, 40)},
    ),
}


def as_function(text: str, names: Sequence[str], module: Any) -> Callable[..., Any]:
    function: Callable[..., Any] = eval(f"lambda {', '.join(names)}: {text}", {"sqrt": module.sqrt})
    return function


def row_of(title: str, text: str, operands: dict[str, Array]) -> list[str]:
    arrays = list(operands.values())
    calls = {"NumPy": partial(as_function(text, list(operands), np), *arrays)}
    if jax := peers.optional_module("jax"):
        jax.config.update("jax_enable_x64", True)
        compiled = jax.jit(as_function(text, list(operands), jax.numpy))
        placed = [jax.device_put(array) for array in arrays]
        calls["JAX"] = partial(lambda: compiled(*placed).block_until_ready())
    ours = partial(probe.apply, text, operands, "float64")
    for name, call in calls.items():
        timing.require_agreement(ours().values, np.asarray(call()), name)
    timers: dict[str, timing.Timer] = {"ndfn": lambda: ours().seconds}
    best = timing.best_times(timers | {n: partial(timing.wall_time, c) for n, c in calls.items()})
    cells = [title, f"{best['ndfn'] / ELEMENTS * 1e9:.2f}"]
    for name in ("NumPy", "JAX"):
        time = best.get(name, np.nan)
        cells += [f"{time / ELEMENTS * 1e9:.2f}", f"{time / best['ndfn']:.2f}"]
    return cells


def table(_folder: Path) -> str:
    rng = np.random.default_rng()
    with timing.one_cpu():
        rows = [
            row_of(
                title, text, {name: rng.uniform(*ends, ELEMENTS) for name, ends in ranges.items()}
            )
            for title, (text, ranges) in FORMULAS.items()
        ]
    return map_tables.set_up() + report.table(
        ["Formula", "ndfn", "NumPy", "Ratio", "`jax.jit`", "Ratio"], rows
    )
