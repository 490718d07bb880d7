"""--device cuda, on a GPU if there is one, and always on the emulation in tests/device."""

import itertools
import json
import os
import subprocess
from pathlib import Path

import pytest

from ndfn_dev import command
from ndfn_dev.command import PROGRAM
from support import assert_refused, folder_content, jobs, run

EMULATED = Path(PROGRAM).parent / "tests/ndfn-emulated"
HAS_GPU = run("j0", 1, "--device", "cuda").returncode == 0


@pytest.fixture(autouse=True)
def inputs(in_scratch_folder):
    jobs.write_inputs()


def on_device(program, *arguments, **variables):
    line = [program, *map(str, arguments), "--device", "cuda"]
    return subprocess.run(line, capture_output=True, env=os.environ | variables)


@pytest.mark.skipif(command.simd_targets()[-1] == "baseline", reason="this CPU does not fuse")
@pytest.mark.parametrize("name", jobs.JOBS)
@pytest.mark.parametrize(
    "program",
    [EMULATED, pytest.param(PROGRAM, marks=pytest.mark.skipif(not HAS_GPU, reason="no GPU"))],
    ids=["emulated", "gpu"],
)
def test_a_job_gives_what_the_cpu_does(program, name):
    wanted = jobs.outcome_of(name, run)
    got = jobs.outcome_of(name, lambda *line: on_device(program, *line, "--block", 5000))
    assert (got.report["device"], got.report["careful"]) == ("cuda:0", wanted.report["careful"])
    assert got == wanted


def test_what_the_host_finishes_is_counted():
    """No kernel takes a quotient that is so large."""
    done = on_device(EMULATED, "fmod", 1e300, "x.npy[0]", "--json", "-o", "y.npy")
    assert json.loads(done.stdout)["careful"] == jobs.SHAPE[1]


def test_any_call_that_fails_leaves_nothing():
    line = ["eval", "log(x) + n", "x=linspace(-1,1,9)", "n=arange(9)", "--where", "n > 0", "-q"]
    before = folder_content()
    for call in itertools.count(1):
        done = on_device(EMULATED, *line, "-o", "old.h5:/y", EMULATED_FAILURE=str(call))
        if done.returncode == 0:
            break
        assert done.returncode == 2 and done.stderr.endswith(b"an emulated failure\n")
        assert folder_content() == before
    assert call > 30


def test_an_array_may_exceed_the_memory_of_the_card():
    line = ["eval", "2*x", "x=arange(1e6)", "-o", "y.npy"]
    done = on_device(EMULATED, *line, EMULATED_MEMORY="500000")
    assert done.returncode == 2 and b"too little GPU memory" in done.stderr
    assert not Path("y.npy").exists()
    assert (
        on_device(
            EMULATED, *line, "--block", 4096, "--threads", 2, EMULATED_MEMORY="500000"
        ).returncode
        == 0
    )


def test_a_device_that_is_not_there():
    for ordinal in ("cuda:9999", *(() if HAS_GPU else ("cuda",))):
        assert_refused(["j0", "x.npy", "-o", "y.npy", "--device", ordinal], "--device: cuda:")
    done = on_device(EMULATED, "j0", 1, EMULATED_DEVICES="0")
    assert (done.returncode, done.stdout) == (2, b"") and b"no such GPU" in done.stderr
    for text in ("gpu", "cuda:", "cuda:-1", "cuda:1x"):
        assert_refused(["j0", 1, "--device", text], "not cpu, cuda or cuda:N")
    assert json.loads(run("j0", 1, "--device", "cpu", "--json").stderr)["device"] == "cpu"
