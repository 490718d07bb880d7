#!/usr/bin/python3
"""Measure speed and memory beside the peers, and write the tables of docs/performance.md.

Every ratio is the time that ndfn is compared with, divided by ndfn's, so more is always better.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import h5py
import numpy as np

from ndfn_dev import (
    ROOT,
    command,
    file_jobs,
    format_jobs,
    formula_jobs,
    map_tables,
    peers,
    per_core,
    polynomial_formulas,
    reduction_jobs,
    report,
    timing,
    tool_jobs,
)
from ndfn_dev.command import PROGRAM
from ndfn_dev.plane import speed as complex_speed
from ndfn_dev.timing import require_agreement

JOB_ELEMENTS = 1 << 26
SCALING_ROUNDS = 30
RNG = np.random.default_rng()

USER_SCRIPT = """
import sys, h5py, scipy.special
with h5py.File(sys.argv[1]) as run, h5py.File(sys.argv[2], "w") as out:
    out["y"] = scipy.special.yn(run["n"][:], run["x"][:]).astype("float32")
"""


def write_run(folder: Path) -> Path:
    with h5py.File(folder / "run.h5", "w") as file:
        file["n"], file["x"] = command.functions()["yn"].sample(RNG, JOB_ELEMENTS, "float32")
    return folder / "run.h5"


def whole_command(folder: Path) -> str:
    run = write_run(folder)
    ours, theirs, copy = (folder / f"{name}.h5" for name in ("ours", "theirs", "copy"))
    line = [PROGRAM, "yn", f"{run}:/n", f"{run}:/x", "-o", f"{ours}:/y", "--threads"]
    timers = {
        "ndfn, 2 threads": partial(timing.command_time, [*line, 2], ours),
        "ndfn, 1 thread": partial(timing.command_time, [*line, 1], ours),
        "h5py and SciPy script": partial(
            timing.command_time, [sys.executable, "-c", USER_SCRIPT, run, theirs], theirs
        ),
        "`cp` of the input": partial(timing.command_time, ["cp", run, copy], copy),
    }
    for timer in timers.values():
        timer()
    with h5py.File(ours) as our_file, h5py.File(theirs) as their_file:
        require_agreement(our_file["y"][:], their_file["y"][:], "the script")
    best = timing.best_times(timers)
    rows = [[name, f"{t:.3f}", f"{t / best['ndfn, 2 threads']:.2f}"] for name, t in best.items()]
    return report.table(["Command", "Seconds", "Ratio"], rows)


def scaling(folder: Path) -> str:
    """One thread against two. Two independent processes show what gain the machine allows."""
    run = write_run(folder)

    def timer(name: str, parts: list[str], threads: int) -> float:
        outputs = [folder / f"y{i}.h5" for i in range(2)]
        for output in outputs:
            output.unlink(missing_ok=True)
        lines = [
            [PROGRAM, name, f"{run}:/n{part}", f"{run}:/x{part}", "-o", out, "--threads", threads]
            for part, out in zip(parts, outputs, strict=False)
        ]
        return timing.wall_time(partial(timing.run_together, lines))

    half = JOB_ELEMENTS // 2
    cases = {
        "1 thread": ([""], 1),
        "2 threads": ([""], 2),
        "2 processes, a half each": ([f"[:{half}]", f"[{half}:]"], 1),
    }
    rows = []
    for name in ("yn", "yv"):
        rounds = [[timer(name, *case) for case in cases.values()] for _ in range(SCALING_ROUNDS)]
        best, median = np.min(rounds, axis=0), np.median(rounds, axis=0)
        for i, case in enumerate(cases):
            ratios = (f"{times[0] / times[i]:.2f}" for times in (best, median))
            rows.append([f"`{name}`", case, f"{best[i]:.3f}", *ratios])
    header = ["Function", "Run", "Best, seconds", "Ratio of best times", "Ratio of medians"]
    return report.table(header, rows)


SECTIONS: dict[str, Callable[[Path], str]] = {
    "per-core": per_core.special,
    "per-core-elementary": per_core.elementary,
    "per-core-others": per_core.others,
    "per-core-rearranged": per_core.rearranged,
    "workloads": map_tables.workloads,
    "map": map_tables.whole_map,
    "holes": map_tables.holes,
    "derivatives": map_tables.derivatives,
    "complex": complex_speed.table,
    "arithmetic": polynomial_formulas.table,
    "whole-command": whole_command,
    "formulas": formula_jobs.formulas,
    "series": reduction_jobs.series,
    "time-means": reduction_jobs.time_means,
    "masks": formula_jobs.masks,
    "compressed": file_jobs.compressed,
    "formats": format_jobs.table,
    "orders": file_jobs.orders,
    "start-up": tool_jobs.start_up,
    "batches": tool_jobs.batches,
    "statistics": tool_jobs.statistics,
    "scaling": scaling,
    "ranks": tool_jobs.ranks,
    "memory": file_jobs.memory,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SECTIONS, action="append", help="may be repeated")
    chosen = parser.parse_args().only
    for section in chosen or SECTIONS:
        with tempfile.TemporaryDirectory(dir=ROOT / "build") as folder:
            text = SECTIONS[section](Path(folder))
        print(text, flush=True)
        report.publish("performance.md", section, text)
    if chosen:
        return
    machine = f"{len(os.sched_getaffinity(0))} cores of {report.processor()}"
    set_up = f"{machine}, with {command.simd_targets()[-1]}. {peers.versions()}."
    report.publish("performance.md", "set-up", f"{set_up} h5py {h5py.__version__}.")


if __name__ == "__main__":
    main()
