"""Many threads keep to --memory, and leave the operands where they are."""

import json
import os
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_same_bits, ndfn, run

SHAPE = (40, 512, 512)
BOUND = 32 << 20
# What a run takes beyond a run on one number: tables, HDF5's caches and the threads' stacks.
PROGRAM_ITSELF = 12 << 20
NO_COPIES = os.environ | {"TMPDIR": "/nonexistent"}
# A child starts with its parent's peak, so a small process runs it.
MEASURE = (
    "import os, sys;"
    "_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0);"
    "print(status, usage.ru_maxrss * 1024, file=sys.stderr)"
)


@pytest.fixture(scope="module")
def noise(tmp_path_factory):
    """In chunks of 1 MiB that hardly compress."""
    path = tmp_path_factory.mktemp("noise") / "noise.h5"
    x = np.random.default_rng(1).random(SHAPE, "f4")
    with h5py.File(path, "w") as file:
        storage = {"compression": "lzf", "shuffle": True}
        file.create_dataset("x", data=x, chunks=(1, 512, 512), **storage)
        packed = (x * 30000).astype("i2")
        file.create_dataset("packed", data=packed, chunks=(1, 512, 512), **storage)
        file["packed"].attrs.update(scale_factor=0.5, _FillValue=np.int16(7))
        file.create_dataset("map", data=x.reshape(5120, 2048), chunks=(500, 500), **storage)
        file["plain"] = x
    return path


def peak_of(*arguments):
    line = [sys.executable, "-S", "-c", MEASURE, PROGRAM, *map(str, arguments)]
    done = subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=NO_COPIES)
    *messages, status, peak = done.stderr.decode().split()
    assert (status, messages) == ("0", [])
    return int(peak)


@pytest.mark.parametrize(
    "line",
    [
        "j0 {}:x -o y.h5 --compress gzip --checksum",
        "j0 {}:plain -o y.h5 --compress zstd:9",
        "j0 {}:packed -o y.npy",
        "j0 {}:plain -o y.npy --block 1000000 --threads 500",
        "eval x x={}:plain[:16]",
        "show {}:plain",
        "stats {}:x",
        "diff {0}:x {0}:x",
        "plot {}:map",
    ],
)
def test_many_threads_keep_to_the_bound(noise, line):
    arguments = [word.format(noise) for word in line.split()]
    threads = [] if "--threads" in arguments else ["--threads", 64]
    peak = peak_of(*arguments, *threads, "--memory", BOUND)
    # AddressSanitizer holds on to memory that is freed.
    if b"__asan_init" not in Path(PROGRAM).read_bytes():
        assert peak - peak_of("j0", 0) < BOUND + PROGRAM_ITSELF


def test_fewer_threads_write_the_same_bytes(noise):
    line = ["j0", f"{noise}:x[:9]", "--compress", "gzip"]
    ndfn(*line, "-o", "one.h5", "--threads", 1)
    done = run(*line, "-o", "many.h5", "--threads", 64, "--memory", "20M", "-v", env=NO_COPIES)
    assert done.returncode == 0 and b"of the 64 threads" in done.stderr
    assert Path("one.h5").read_bytes() == Path("many.h5").read_bytes()


@pytest.mark.parametrize("threads", [2, 8])
def test_the_default_bound_has_room_for_every_thread(threads):
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", (8, 2000, 1000), "f4", chunks=(1, 2000, 1000), compression="gzip")
    done = run("j0", "a.h5", "-o", "y.h5", "--compress", "gzip", "--threads", threads, "-v")
    assert done.returncode == 0 and b"8 tiles of (1, 2000, 1000)" in done.stderr
    assert b"has room for" not in done.stderr and b"copied" not in done.stderr


def test_a_chunk_too_large_for_one_thread_is_copied(noise):
    line = ["eval", "x + 1", f"x={noise}:x[:4]", "--dtype", "f8", "--threads", 3]
    done = run(*line, "-o", "small.npy", "--memory", "2M", "-v")
    assert done.returncode == 0 and b"stage 1: copy" in done.stderr
    ndfn(*line, "-o", "large.npy", env=NO_COPIES)
    assert_same_bits(np.load("small.npy"), np.load("large.npy"))


def test_a_chunk_whose_buffers_exceed_the_bound_warns():
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", (1 << 22,), "f4", chunks=(1 << 22,), compression="gzip")
    done = run("stats", "a.h5", "--memory", "17M")
    assert done.returncode == 0 and b"more memory is used" in done.stderr


def test_a_batch_runs_a_file_alone_before_it_copies():
    for i in range(4):
        with h5py.File(f"{i}.h5", "w") as file:
            file.create_dataset("x", (2, 1 << 20), "f4", chunks=(1, 1 << 20), compression="gzip")
    line = ["j0", "{}", "-o", "{stem}.npy", "--threads", 4, "--memory", "32M"]
    ndfn(*line, "--each", *sorted(Path().glob("*.h5")), env=NO_COPIES)
    assert all((np.load(f"{i}.npy") == 1).all() for i in range(4))


def test_the_variable_and_the_option_set_the_threads():
    def threads(*options):
        variables = os.environ | {"OMP_NUM_THREADS": "37"}
        report = ndfn("j0", 0, "-o", "y.npy", "--overwrite", "--json", *options, env=variables)
        return json.loads(report)["threads"]

    assert (threads(), threads("--threads", 5)) == (37, 5)
