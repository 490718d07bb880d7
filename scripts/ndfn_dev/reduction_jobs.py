"""The benchmark's jobs with reductions: series on one core, and means over time."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import h5py
import numpy as np
from scipy import special

from ndfn_dev import command, peers, report, timing
from ndfn_dev.command import PROGRAM, Array

RNG = np.random.default_rng()
LINES, POINTS, ORDERS = 1000, 200_000, 50
STEPS, GRID = 259, (720, 1440)  # 1 GiB of float32

XARRAY_SCRIPT = """
import sys, xarray
t = xarray.open_dataset(sys.argv[1], chunks={{"time": "auto", "lat": -1, "lon": -1}}).t
({}).to_netcdf(sys.argv[2])
"""
WRITING_SCRIPT = f"""
import sys, netCDF4, numpy as np
rng = np.random.default_rng()
has_land = sys.argv[2] == "sea"
with netCDF4.Dataset(sys.argv[1], "w") as file:
    for name, values, units in (
        ("time", np.arange({STEPS}), "days since 2000-01-01"),
        ("lat", np.linspace(-90, 90, {GRID[0]}), "degrees_north"),
        ("lon", np.arange({GRID[1]}) / 4, "degrees_east"),
    ):
        file.createDimension(name, None if name == "time" and has_land else len(values))
        file.createVariable(name, "f8", name).units = units
        file[name][:] = values
    t = file.createVariable("t", "f4", ("time", "lat", "lon"), fill_value=1e20)
    lat, lon = np.ogrid[: {GRID[0]}, : {GRID[1]}]
    land = has_land & (np.sin(lat / 50) * np.sin(lon / 70) > 0.2)
    for step in range({STEPS}):
        t[step] = np.where(land, 1e20, 280 + 10 * rng.random({GRID}, np.float32))
"""


def series_row(
    folder: Path, formula: str, operands: dict[str, Array], peer: str, call: Callable[[], Array]
) -> list[str]:
    """The keys of the operands are their declarations."""
    paths = command.save_arguments(folder, list(operands.values()))
    declared = [f"{name}={path}" for name, path in zip(operands, paths, strict=True)]
    output = folder / "sums.npy"
    line = [PROGRAM, "eval", formula, *declared, "-o", output, "--threads", 1]
    timers = {
        "ours": partial(timing.command_time, line, output),
        "theirs": partial(timing.wall_time, call),
    }
    timers["ours"]()
    timing.require_agreement(np.load(output), np.asarray(call()), peer)
    ours, theirs = timing.best_times(timers).values()
    return [f"`{formula}`", f"{ours:.3f}", peer, f"{theirs:.3f}", f"{theirs / ours:.2f}"]


def spectrum_row(folder: Path) -> list[str]:
    jax = peers.optional_module("jax")
    if jax is None:
        raise SystemExit("this section needs JAX")
    jax.config.update("jax_enable_x64", True)
    c, s, v = RNG.uniform(0, 100, LINES), RNG.random(LINES), np.linspace(0, 100, POINTS)
    placed = [jax.device_put(array) for array in (c, s, v)]
    forms = [
        jax.jit(lambda c, s, v: (s / ((v[:, None] - c) ** 2 + 0.01)).sum(1)),
        jax.jit(lambda c, s, v: (s[:, None] / ((v - c[:, None]) ** 2 + 0.01)).sum(0)),
    ]
    calls = [partial(lambda form: form(*placed).block_until_ready(), form) for form in forms]
    quickest = min(calls, key=lambda call: min(timing.wall_time(call) for _ in range(2)))
    operands = {"c:": c, "s:c": s, "v": v}
    return series_row(folder, "sum(s / ((v - c)**2 + 0.01), c)", operands, "`jax.jit`", quickest)


def bessel_row(folder: Path) -> list[str]:
    n, x = np.arange(ORDERS, dtype=float), RNG.uniform(0, 50, POINTS)

    def with_scipy() -> Array:
        sums: Array = (special.jv(n[:, None], x) * np.cos(0.7 * n[:, None])).sum(0)
        return sums

    return series_row(
        folder, "sum(jn(n, x) * cos(0.7*n), n)", {"n:": n, "x": x}, "SciPy", with_scipy
    )


def series(folder: Path) -> str:
    with timing.one_cpu():
        rows = [spectrum_row(folder), bessel_row(folder)]
    return report.table(["Formula", "ndfn, s", "Peer", "Peer, s", "Ratio"], rows)


def last_field(path: Path) -> Array:
    with h5py.File(path) as file:
        t = file["t"]
        field: Array = t[-1] if t.ndim == 3 else t[:]
    return np.where(np.abs(field) < 1e19, field, np.nan)


def time_mean_row(
    source: Path, formula: str, in_cdo: Sequence[object], in_xarray: str
) -> list[str]:
    output = source.with_name("out.nc")

    def ours(index: str) -> list[object]:
        return [PROGRAM, "eval", formula, f"t={source}:/t{index}", "-o", f"{output}:/t"]

    lines = {
        "ndfn": ours(""),
        "CDO": ["cdo", "-s", *in_cdo, output],
        "xarray": [sys.executable, "-c", XARRAY_SCRIPT.format(in_xarray), source, output],
    }
    timers = {name: partial(timing.command_time, line, output) for name, line in lines.items()}
    peaks = [timing.peak_memory(ours(index), output) for index in (f"[:{STEPS // 10}]", "")]
    wanted = last_field(output)
    for name in ("CDO", "xarray"):
        timers[name]()
        if not np.allclose(last_field(output), wanted, rtol=0, atol=2e-3, equal_nan=True):
            raise SystemExit(f"{name} disagrees with ndfn")
    best = timing.best_times(timers)
    cells = [f"`{formula}`", f"{best['ndfn']:.2f}"]
    for name in ("CDO", "xarray"):
        cells += [f"{best[name]:.2f}", f"{best[name] / best['ndfn']:.1f}"]
    return [*cells, *(f"{peak:.0f}" for peak in peaks)]


def time_means(folder: Path) -> str:
    rows = []
    source = folder / "t.nc"
    for kind, title in {"air": "Contiguous", "sea": "Chunked, with land"}.items():
        subprocess.run([sys.executable, "-c", WRITING_SCRIPT, source, kind], check=True)
        for formula, in_cdo, in_xarray in (
            ("mean(t, time)", ["timmean", source], "t.mean('time')"),
            ("t - mean(t, time)", ["sub", source, "-timmean", source], "t - t.mean('time')"),
        ):
            rows.append([title, *time_mean_row(source, formula, in_cdo, in_xarray)])
    header = ["Variable", "Formula", "ndfn, s", "CDO, s", "Ratio", "xarray, s", "Ratio"]
    return report.table([*header, "Peak at a tenth, MiB", "Peak, MiB"], rows)
