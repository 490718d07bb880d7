"""ndfn-mpi under mpirun, against one process."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from ndfn_dev.command import MPI_PROGRAM, mpirun
from support import folder_content, jobs, ndfn, run


@pytest.fixture(autouse=True)
def inputs(in_scratch_folder, monkeypatch):
    jobs.write_inputs()
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # Open MPI leaks.


def on_ranks(ranks, *arguments, threads=2, program=MPI_PROGRAM):
    line = [*mpirun(ranks), program, *arguments, "--threads", threads]
    done = subprocess.run([str(word) for word in line], input=b"", capture_output=True)
    # Without what the launcher adds about a failure, between lines of dashes.
    done.stderr = re.sub(rb"(?s)-{70,}\n.*?-{70,}\n", b"", done.stderr)
    return done


def assert_fails(ranks, line, *words, status=2):
    before = folder_content()
    done = on_ranks(ranks, *line.split())
    message = done.stderr.decode()
    assert (done.returncode, message.count("\n")) == (status, 1), message
    assert all(word in message for word in words), message
    assert folder_content() == before


@pytest.mark.parametrize("name", jobs.JOBS)
def test_ranks_give_what_one_process_does(name):
    wanted = jobs.outcome_of(name, run)
    for ranks in (1, 2, 3, 4):
        got = jobs.outcome_of(name, partial(on_ranks, ranks, threads=1 + ranks % 2))
        assert got == wanted and got.report["ranks"] == ranks


def test_a_failure_of_any_rank_is_told_once_and_leaves_nothing():
    for place, output, who in (
        (0, "y.npy", "error: odd.npy"),
        (-1, "y.npy", "error: rank 2: odd.npy"),
        (-1, "old.h5:/y --chunks 999", "odd.npy"),
    ):
        odd = np.zeros(30_000, int)
        odd[place] = 2**53 + 1
        np.save("odd.npy", odd)
        assert_fails(3, f"j0 odd.npy -o {output}", who)


def test_ranks_on_an_emulated_gpu():
    line = ["j0", "linspace(0,50,1e6)", "-o"]
    program = Path(MPI_PROGRAM).parent / "tests/ndfn-emulated-mpi"
    done = on_ranks(2, *line, "gpu.npz", "--device", "cuda:1", threads=8, program=program)
    assert done.returncode == 0, done.stderr.decode()
    ndfn(*line, "cpu.npy")
    ndfn("diff", "gpu.npz", "cpu.npy", "--atol", 1e-15)


def test_npy_on_standard_output():
    line = ["j0", "x.npy", "-o", "-"]
    assert on_ranks(2, *line).stdout == ndfn(*line)


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [
        ("j0 x.npy --nonsense", "--nonsense", 2),
        ("j0 x.npy -o n.npy", "exists", 2),
        ("j0 - -o y.npy", "one pipe", 2),
        ("stats x.npy", "only eval", 2),
        ("log x.npy --strict -o y.npy", "NaN", 1),
    ],
)
def test_mistakes(line, words, status):
    assert_fails(2, line, words, status=status)


def ranks_of(launcher):
    children = Path(f"/proc/{launcher.pid}/task").glob("*/children")
    pids = [int(pid) for path in children for pid in path.read_text().split()]
    return sorted(pids)


@pytest.mark.parametrize("rank", [0, 1])
@pytest.mark.parametrize("output", ["y.npy", "old.h5:/y"])
def test_a_rank_that_is_killed_ends_the_job_and_damages_nothing(rank, output):
    before = folder_content()
    slow = ["hyp1f1", "2.5", "1.5", "linspace(0,9,1e8)", "--dtype", "f2", "-o", output]
    launcher = subprocess.Popen([*mpirun(2), MPI_PROGRAM, *slow, "--threads", "1"])

    def has_the_result_open(pid):
        with contextlib.suppress(FileNotFoundError):  # It has just closed one.
            names = [os.readlink(path) for path in Path(f"/proc/{pid}/fd").iterdir()]
            return any(name.endswith((".tmp", "journal")) for name in names)
        return False

    while sum(map(has_the_result_open, ranks_of(launcher))) < (2 if output == "y.npy" else 1):
        assert launcher.poll() is None
        time.sleep(0.01)
    os.kill(ranks_of(launcher)[rank], signal.SIGKILL)
    assert launcher.wait() != 0
    if (rank, output) == (0, "old.h5:/y"):  # What it reserved is for the next writer.
        assert on_ranks(4, "j0", "old.h5:/x[0,0]").stdout == ndfn("j0", "x.npy[0,0]")
        assert b"does not fit" in on_ranks(2, "abs", 999, "--dtype", "i1", "-o", output).stderr
    assert folder_content() == before


def test_files_are_shared_out():
    names = [f"{i}.npy" for i in range(11)]
    for i, name in enumerate(names):
        np.save(name, np.arange(3.0) - (i == 9))
    Path(names[5]).write_text("spoilt")
    line = ["sqrt", "{}", "--skip-existing", "--keep-going", "--json", "--each", *names, "-o"]

    def outcome(folder, launch):
        os.mkdir(folder)
        np.save(f"{folder}/2.npy", 0)
        done = launch(*line, folder + "/{stem}.npy")
        reports = [
            json.loads(text.replace(folder, "")) for text in done.stdout.decode().splitlines()
        ]
        told = [
            [report.get(key) for key in ("input", "outputs", "counts", "error")]
            for report in reports
        ]
        return (
            done.returncode,
            told,
            done.stderr,
            {p.name: p.read_bytes() for p in Path(folder).iterdir()},
        )

    assert outcome("several", partial(on_ranks, 3)) == outcome("single", run)
    stopped = on_ranks(2, "sqrt", "{}", "-o", "{stem}.h5", "--each", *names[5:], threads=1)
    assert stopped.returncode == 2 and not Path("6.h5").exists()


def test_all_ranks_take_each_file_if_the_results_share_one():
    Path("bad.npy").write_text("spoilt")
    line = ["j0", "{}", "-o", "all.h5:/{stem}", "--keep-going", "--json"]
    done = on_ranks(2, *line, "--each", "x.npy", "bad.npy", "n.npy")
    assert [json.loads(text).get("ranks") for text in done.stdout.splitlines()] == [2, None, 2]
    ndfn("j0", "n.npy", "-o", "y.npy")
    ndfn("diff", "all.h5:/n", "y.npy")
