"""The benchmark's jobs of start-up, batches, statistics and ranks."""

import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import h5py
import numpy as np

from ndfn_dev import report, timing
from ndfn_dev.command import MPI_PROGRAM, PROGRAM, Array, mpirun

RNG = np.random.default_rng()
ONE_LINER = "from scipy.special import yn; print(yn(3, 1.5))"
BATCH_FILES = BATCH_ELEMENTS = 1000
GIB = 1 << 30


def output_of(line: Sequence[object]) -> bytes:
    return subprocess.check_output([str(word) for word in line])


def timer(line: Sequence[object]) -> timing.Timer:
    return partial(timing.wall_time, partial(output_of, line))


def start_up(_folder: Path) -> str:
    """Also times the system's SciPy, which is older and loads sooner."""
    lines = {"ndfn": [PROGRAM, "yn", 3, 1.5]}
    for python in (sys.executable, "/usr/bin/python3"):
        version = output_of([python, "-c", "import scipy; print(scipy.__version__, end='')"])
        lines[f"Python with SciPy {version.decode()}"] = [python, "-c", ONE_LINER]
    printed = np.array([float(output_of(line)) for line in lines.values()])
    timing.require_agreement(np.full_like(printed, printed[0]), printed, "SciPy")
    best = timing.best_times({name: timer(line) for name, line in lines.items()})
    rows = [[name, f"{1000 * t:.1f}", f"{t / best['ndfn']:.1f}"] for name, t in best.items()]
    return report.table(["Command", "Milliseconds", "Ratio"], rows)


def batch_row(folder: Path, extension: str) -> list[str]:
    files = [folder / f"{i}.{extension}" for i in range(BATCH_FILES)]
    for path in files:
        x = RNG.uniform(0.1, 50, BATCH_ELEMENTS)
        if extension == "npy":
            np.save(path, x)
        else:
            with h5py.File(path, "w") as file:
                file["x"] = x
    out = folder / "out"
    loop = f'for f; do "$0" yn 3 "$f" -o "{out}/${{f##*/}}"; done'
    lines: list[list[object]] = [
        [PROGRAM, "yn", 3, "{}", "-o", f"{out}/{{stem}}.{extension}", "--each", *files],
        ["bash", "-ec", loop, PROGRAM, *files],
    ]

    def afresh(line: list[object]) -> float:
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()
        return timer(line)()

    results = []
    for line in lines:
        afresh(line)
        results.append([(out / path.name).read_bytes() for path in files])
    if results[0] != results[1]:
        raise SystemExit("--each and the loop disagree")
    timers = {str(i): partial(afresh, line) for i, line in enumerate(lines)}
    each, looped = timing.best_times(timers).values()
    return [f"`.{extension}`", f"{each:.3f}", f"{looped:.2f}", f"{looped / each:.0f}"]


def batches(folder: Path) -> str:
    rows = [batch_row(folder, extension) for extension in ("npy", "h5")]
    return report.table(["Files", "`--each`, s", "Shell loop, s", "Ratio"], rows)


def statistics_row(folder: Path, name: str, x: Array) -> list[str]:
    np.save(path := folder / "x.npy", x)
    line = [PROGRAM, "stats", path, "--json"]
    found = json.loads(output_of(line))
    shifted = x[np.isfinite(x)].astype(np.float64) - (origin := round(found["mean"]))
    wanted = (shifted.mean() + origin, shifted.std())
    if not np.allclose((found["mean"], found["std"]), wanted, rtol=1e-13, atol=1e-15):
        raise SystemExit(f"NumPy disagrees with ndfn on {name}")
    read = ["dd", f"if={path}", "of=/dev/null", "bs=256K", "status=none"]
    ours, reading = timing.best_times({"ndfn": timer(line), "dd": timer(read)}).values()
    return [name, f"{ours:.3f}", f"{reading:.3f}", f"{reading / ours:.2f}"]


def statistics(folder: Path) -> str:
    f32 = RNG.standard_normal(GIB // 4, np.float32)
    rows = [
        statistics_row(folder, "float64, near 1e9", 1e9 + RNG.standard_normal(GIB // 8)),
        statistics_row(folder, "float32", f32),
        statistics_row(folder, "float32, a sixth NaN", np.where(f32 > 1, np.nan, f32)),
    ]
    return report.table(["Values", "`stats`, s", "`dd`, s", "Ratio"], rows)


def ranks_row(folder: Path, name: str, options: Sequence[str]) -> list[str]:
    output = folder / name
    timers = {}
    for count in (1, 2):
        for index in ("", "[:1]"):
            job = ["hyp1f1", 2.5, 1.5, f"{folder}/x.npy{index}", "-o", output, *options]
            line = [*mpirun(count), MPI_PROGRAM, *job, "--threads", 1]
            timers[f"{count}{index}"] = partial(timing.command_time, line, output)
        timers[str(count)]()
        output_of([PROGRAM, "diff", output, folder / "wanted.npy"])
    best = timing.best_times(timers)
    one, two = (best[count] - best[f"{count}[:1]"] for count in "12")
    figures = [f"{value:.2f}" for value in (best["2[:1]"], one, two, one / two)]
    return [f"`{' '.join([name, *options])}`", *figures]


def ranks(folder: Path) -> str:
    np.save(folder / "x.npy", RNG.uniform(0, 20, 1 << 24))
    output_of([PROGRAM, "hyp1f1", 2.5, 1.5, folder / "x.npy", "-o", folder / "wanted.npy"])
    rows = [ranks_row(folder, "y.npy", []), ranks_row(folder, "y.h5", ["--compress", "gzip"])]
    return report.table(["Result", "Launch, s", "1 rank, s", "2 ranks, s", "Ratio"], rows)
