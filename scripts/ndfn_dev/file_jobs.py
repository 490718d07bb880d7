"""The benchmark's jobs with compressed, crossed and large files."""

import os
import sys
from functools import partial
from pathlib import Path

import h5py
import numpy as np

from ndfn_dev import report, timing
from ndfn_dev.command import PRECISIONS, PROGRAM

SIDE = 8192
RNG = np.random.default_rng()

SCRIPT = """
import sys, h5py, scipy.special
with h5py.File(sys.argv[1]) as run, h5py.File(sys.argv[2], "w") as out:
    y = scipy.special.j0(run["x"][:])
    out.create_dataset("y", data=y, compression="gzip", shuffle=run["x"].shuffle)
"""


def compressed_row(folder: Path, *, shuffle: bool) -> list[str]:
    source, ours, theirs = (folder / f"{name}.h5" for name in ("x", "ours", "theirs"))
    t = np.linspace(0, 20, SIDE, dtype=np.float32)
    smooth = 25 + 20 * np.sin(t)[:, None] * np.cos(t)
    with h5py.File(source, "w") as file:
        x = smooth * (1 + RNG.standard_normal((SIDE, SIDE), np.float32) / 100)
        file.create_dataset("x", data=x, compression="gzip", shuffle=shuffle)
    line = [PROGRAM, "j0", source, "-o", f"{ours}:/y", "--compress", "gzip"]
    timers = {
        "ours": partial(timing.command_time, line, ours),
        "theirs": partial(
            timing.command_time, [sys.executable, "-c", SCRIPT, source, theirs], theirs
        ),
    }
    for timer in timers.values():
        timer()
    with h5py.File(ours) as our_file, h5py.File(theirs) as their_file:
        timing.require_agreement(our_file["y"][:], their_file["y"][:], "the script")
    our_time, their_time = timing.best_times(timers).values()
    size_ratio = theirs.stat().st_size / ours.stat().st_size
    times = [f"{our_time:.3f}", f"{their_time:.2f}", f"{their_time / our_time:.1f}"]
    return ["yes" if shuffle else "no", *times, f"{size_ratio:.3f}"]


def compressed(folder: Path) -> str:
    header = ["Shuffled", "ndfn, s", "Script, s", "Ratio", "Size ratio"]
    return report.table(header, [compressed_row(folder, shuffle=s) for s in (True, False)])


def orders(folder: Path) -> str:
    rows = []
    output = folder / "y.npy"
    for dtype in PRECISIONS:
        timers = {}
        np.save(folder / "a.npy", a := RNG.random((SIDE, SIDE)).astype(dtype))
        for name, b in {"c": a, "f": a.T}.items():
            np.save(folder / f"{name}.npy", b)
            operands = [f"a={folder}/a.npy", f"b={folder}/{name}.npy"]
            line = [PROGRAM, "eval", "a + b", *operands, "-o", output]
            timers[name] = partial(timing.command_time, line, output)
            timers[name]()
            timing.require_agreement(np.load(output), a + b, "NumPy")
        same, crossed = timing.best_times(timers).values()
        rows.append([dtype, f"{same:.3f}", f"{crossed:.3f}", f"{same / crossed:.2f}"])
    return report.table(["Type", "Both C, s", "C and F, s", "Ratio"], rows)


def memory(folder: Path) -> str:
    x = RNG.uniform(0.1, 50, 2**30 // 10 + 1).astype(np.float32)
    output = folder / "y.h5"
    timers: dict[str, timing.Timer] = {}
    peaks = {}
    for copies in (1, 10):
        source = folder / f"x{copies}.h5"
        with h5py.File(source, "w") as file:
            dataset = file.create_dataset("x", (copies, len(x)), x.dtype)
            for row in range(copies):
                dataset[row] = x
        line = ["prlimit", f"--as={2**30}", PROGRAM, "yn", 3, source, "-o", output]
        os.sync()
        peaks[copies] = timing.peak_memory(line, output)
        timers[f"ndfn {copies}"] = partial(timing.command_time, line, output)
        timers[f"cp {copies}"] = partial(timing.command_time, ["cp", source, output], output)
    best = timing.best_times(timers)
    rows = []
    for copies, peak in peaks.items():
        ours, copying = best[f"ndfn {copies}"], best[f"cp {copies}"]
        times = [f"{ours:.3f}", f"{copying:.3f}", f"{copying / ours:.2f}"]
        rows.append([f"{copies * x.nbytes / 2**20:.0f} MiB", f"{peak:.1f}", *times])
    return report.table(["Input", "ndfn's peak, MiB", "ndfn, s", "`cp`, s", "Ratio"], rows)
