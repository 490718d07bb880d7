"""The benchmark's whole commands on Zarr, text tables and netCDF-3."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ndfn_dev import report, timing
from ndfn_dev.command import PROGRAM

STEPS, GRID = 256, (1024, 1024)  # 1 GiB of float32
ROWS = 10_000_000
GROWTH = 10
LOG_P = "logp = -(log_ndtr(-abs(BETA / SE)) + log(2)) / log(10)"

FIELD = f"""
import sys, numpy as np
rng = np.random.default_rng()
y, x = np.ogrid[:{GRID[0]}, :{GRID[1]}]
def field():
    return np.float32(np.sin(y / 50) * np.sin(x / 70) + 0.01 * rng.random({GRID}))
"""
WRITE_ZARR = f"""{FIELD}
import zarr
t = zarr.open_group(sys.argv[1]).create_array(
    "t", shape={(STEPS, *GRID)}, chunks={(1, *GRID)}, dtype="f4", dimension_names=["time", "y", "x"]
)
for step in range({STEPS}):
    t[step] = field()
"""
WRITE_NETCDF = f"""{FIELD}
import h5py, netCDF4
file = netCDF4.Dataset(sys.argv[1], "w", format="NETCDF3_64BIT_OFFSET")
with file, h5py.File(sys.argv[2], "w") as twin:
    for name, length in ("time", None), ("y", {GRID[0]}), ("x", {GRID[1]}):
        file.createDimension(name, length)
    time = file.createVariable("time", "f8", "time")
    t = file.createVariable("t", "f4", ("time", "y", "x"))
    twin.create_dataset("t", {(STEPS, *GRID)}, "f4")
    for step in range({STEPS}):
        time[step] = step
        t[step] = twin["t"][step] = field()
"""
XARRAY_SCRIPT = """
import sys, scipy.special, xarray
t = xarray.open_zarr(sys.argv[1], consolidated=False).t
result = xarray.apply_ufunc(scipy.special.erf, t, dask="parallelized")
result.to_zarr(sys.argv[2], consolidated=False)
"""
WRITE_TABLE = f"""
import sys, numpy as np
rng = np.random.default_rng()
with open(sys.argv[1], "w") as file:
    file.write("CHR\\tSNP\\tBP\\tBETA\\tSE\\n")
    rows = zip(rng.normal(0, 0.03, {ROWS}).tolist(), rng.uniform(0.01, 0.03, {ROWS}).tolist())
    for i, (b, s) in enumerate(rows):
        file.write(f"{{i % 22 + 1}}\\trs{{i}}\\t{{17 * i}}\\t{{b:.6g}}\\t{{s:.6g}}\\n")
"""
PANDAS_SCRIPT = """
import sys, numpy as np, pandas, scipy.special
table = pandas.read_csv(sys.argv[1], sep="\\t", usecols=["BETA", "SE"])
logp = -(scipy.special.log_ndtr(-abs(table.BETA / table.SE)) + np.log(2)) / np.log(10)
logp.to_frame("logp").to_csv(sys.argv[2], sep="\\t", index=False)
"""

Line = Sequence[object]


def python(script: str, *arguments: Path) -> Line:
    return [sys.executable, "-c", script, *arguments]


def run(line: Line) -> None:
    timing.run_together([line])


def compared(
    ours: Line, theirs: Line, outputs: Sequence[Path], grow: Callable[[], None]
) -> list[str]:
    """Each line ends with its output. `grow` makes ndfn's input ten times as large."""
    timers = {
        name: partial(timing.command_time, line, output)
        for name, line, output in zip(("ours", "theirs"), (ours, theirs), outputs, strict=True)
    }
    for timer in timers.values():
        timer()
    same = [PROGRAM, "diff", *(f"{output}[None][0]" for output in outputs), "--rtol", "1e-6"]
    subprocess.run(list(map(str, [*same, "--atol", "1e-12"])), check=True)
    own, other = timing.best_times(timers).values()
    peak = timing.peak_memory(ours, outputs[0])
    grow()
    peaks = [f"{peak:.0f}", f"{timing.peak_memory(ours, outputs[0]):.0f}"]
    return [f"{own:.2f}", f"{other:.2f}", f"{other / own:.2f}", *peaks]


def zarr_row(folder: Path) -> list[str]:
    source, ours, theirs = (folder / f"{name}.zarr" for name in ("t", "ours", "theirs"))
    run(python(WRITE_ZARR, source))

    def grow() -> None:
        path = source / "t/zarr.json"
        path.write_text(
            json.dumps(json.loads(path.read_text()) | {"shape": [GROWTH * STEPS, *GRID]})
        )
        for step in range(STEPS, GROWTH * STEPS):
            shutil.copytree(
                source / f"t/c/{step % STEPS}", source / f"t/c/{step}", copy_function=os.link
            )

    line = [PROGRAM, "erf", source, "--compress", "zstd", "-o", ours]
    return compared(line, python(XARRAY_SCRIPT, source, theirs), [ours, theirs], grow)


def repeat_from(path: Path, start: int) -> None:
    """Makes the file's bytes from there on ten times as many."""
    size = path.stat().st_size
    with path.open("r+b") as file:
        for copy in range(1, GROWTH):
            for at in range(start, size, 1 << 24):
                piece = os.pread(file.fileno(), min(1 << 24, size - at), at)
                os.pwrite(file.fileno(), piece, at + copy * (size - start))


def table_row(folder: Path) -> list[str]:
    source, ours, theirs = (folder / f"{name}.tsv" for name in ("gwas", "ours", "theirs"))
    run(python(WRITE_TABLE, source))
    with source.open("rb") as file:
        grow = partial(repeat_from, source, len(file.readline()))
    line = [PROGRAM, "eval", LOG_P, "--from", source, "-o", ours]
    return compared(line, python(PANDAS_SCRIPT, source, theirs), [ours, theirs], grow)


def netcdf_row(folder: Path) -> list[str]:
    source, twin, ours, theirs = (folder / name for name in ("t.nc", "t.h5", "a.npy", "b.npy"))
    run(python(WRITE_NETCDF, source, twin))

    def grow() -> None:
        twin.unlink()
        repeat_from(source, source.stat().st_size - STEPS * (8 + 4 * GRID[0] * GRID[1]))
        with source.open("r+b") as file:
            os.pwrite(file.fileno(), (GROWTH * STEPS).to_bytes(4, "big"), 4)  # its count of records

    lines = [
        [PROGRAM, "erf", f"{path}:/t", "-o", out] for path, out in ((source, ours), (twin, theirs))
    ]
    return compared(lines[0], lines[1], [ours, theirs], grow)


def table(folder: Path) -> str:
    rows = []
    for job, peer, measure in (
        ("`erf`, Zarr to Zarr", "xarray with Dask", zarr_row),
        ("-log10 p, TSV to TSV", "pandas with SciPy", table_row),
        ("`erf`, netCDF-3 to NPY", "ndfn from contiguous HDF5", netcdf_row),
    ):
        own = folder / "job"
        own.mkdir()
        ours, *figures = measure(own)
        rows.append([job, ours, peer, *figures])
        shutil.rmtree(own)
    header = ["Job", "ndfn, s", "Peer", "Peer, s", "Ratio", "Peak, MiB", "At ten times the size"]
    return report.table(header, rows)
