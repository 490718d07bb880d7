"""A job's stages, as --dry-run and -v list them."""

import os
import subprocess

import h5py
import numpy as np
import pytest

from support import PROGRAM, folder_content, ndfn, npy_bytes, run

X = np.linspace(1, 2, 600_000).reshape(600, 1000)


@pytest.fixture(autouse=True)
def inputs(in_scratch_folder):
    np.save("x.npy", X)
    np.save("k.npy", X[:, :1])
    with h5py.File("x.h5", "w") as file:
        file.create_dataset("x", data=X, chunks=X.shape, compression="gzip")


def stages_in(text):
    return [line.split(": ", 1)[1] for line in text.decode().splitlines() if line[:6] == "stage "]


@pytest.mark.parametrize(
    ("line", "stages"),
    [
        ("j0 x.npy -o y.npy", ["compute the formula over (600, 1000) into y.npy"]),
        (
            "eval j0(k)*x k=k.npy x=x.npy -o y.npy",
            [
                "copy k.npy to memory (4800 bytes)",
                "compute 1 hoisted value over (600, 1) into memory (4800 bytes)",
                "compute the formula over (600, 1000) into y.npy",
            ],
        ),
        (
            "abs x.h5 --memory 1M -o y.npy",
            [
                "copy x.h5 to a temporary file (4800000 bytes)",
                "compute the formula over (600, 1000) into y.npy",
            ],
        ),
        (
            "abs x.npy --chunks 100,100 -o y.h5:/y",
            ["compute the formula over (600, 1000) into y.h5:/y"],
        ),
        (
            "eval k*x k=2 x=x.npy --deriv k --upstream 1",
            [
                "compute terms over (600, 1000), reduced to (), into memory (8 bytes)",
                "copy the reduced values of () to the result",
            ],
        ),
    ],
)
def test_a_dry_run_lists_the_stages_that_a_run_takes(line, stages):
    before = folder_content()
    without_room = {**os.environ, "TMPDIR": "absent"}
    assert stages_in(ndfn(*line.split(), "--dry-run", env=without_room)) == stages
    assert folder_content() == before
    done = run(*line.split(), "-v")
    assert done.returncode == 0
    assert stages_in(done.stderr.replace(b"ndfn: info: ", b"")) == stages


def test_a_dry_run_plans_the_copy_of_a_pipe_and_does_not_wait_for_its_end():
    line = [PROGRAM, "j0", "-", "--order", "F", "-o", "y.npy", "--dry-run"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(npy_bytes(X)[:4096])
        process.stdin.flush()
        assert process.wait(timeout=30) == 0
        first = stages_in(process.stdout.read())[0]
    assert first == "copy standard input to a temporary file (4800000 bytes)"
