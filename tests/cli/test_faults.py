"""Kills ndfn before each of its writes in turn, and fails each in turn."""

import itertools
import os
import resource
import signal
import subprocess
from pathlib import Path

import h5py
import netCDF4
import numpy as np
import pytest

from support import assert_refused, folder_content, ndfn, run

X = np.arange(6000.0)
JOURNAL = Path("f.h5.ndfn-journal")


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    library = tmp_path_factory.mktemp("faults") / "faults.so"
    source = Path(__file__).with_name("faults.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)

    def run_with(fault, at, line):
        variables = {"LD_PRELOAD": str(library), "FAULT": fault, "FAULT_AT": str(at)}
        variables["ASAN_OPTIONS"] = "verify_asan_link_order=0"
        return run(*line, env=os.environ | variables)

    return run_with


def hdf5_with(*names, **options):
    def make():
        with h5py.File("f.h5", "w", **options) as file:
            for name in names:
                file[name] = -X

    return make


def netcdf_file():
    with netCDF4.Dataset("f.h5", "w") as file:
        file.createDimension("t", len(X))
        for name in ("t", "x", "y"):
            file.createVariable(name, "f8", "t")[:] = X if name != "y" else -X


ADDED = ["a", "g/b"]
# What is there before, the output, and further options.
CASES = {
    "new NPY": (lambda: None, "f.npy", ["--sync"]),
    "new HDF5": (lambda: None, "f.h5:/y", []),
    "replaced NPY": (lambda: np.save("f.npy", -X), "f.npy", ["--overwrite"]),
    "replaced HDF5": (hdf5_with("y"), "f.h5:/y", ["--overwrite"]),
    "added to NPZ": (lambda: np.savez("f.npz", a=-X), "f.npz:y", []),
    "added, old superblock": (hdf5_with(*ADDED, userblock_size=512), "f.h5:/g/y", []),
    "added, new superblock": (hdf5_with(*ADDED, libver="latest"), "f.h5:/y", []),
    "added, in chunks": (hdf5_with(*ADDED), "f.h5:/y", ["--compress", "gzip", "--chunks", 2000]),
    "replaced in netCDF": (netcdf_file, "f.h5:/y", ["--overwrite"]),
}


def arrays_in(path):
    if not path.exists():
        return {}
    if path.suffix == ".npy":
        return {"": np.load(path).tolist()}
    if path.suffix == ".npz":
        with np.load(path) as file:
            return {name: file[name].tolist() for name in file}
    with h5py.File(path) as file:
        names = []
        file.visit(names.append)
        return {f"/{n}": file[n][:].tolist() for n in names if isinstance(file[n], h5py.Dataset)}


def restore(content):
    for path in folder_content():
        path.unlink()
    for path, data in content.items():
        path.write_bytes(data)


class Job:
    def __init__(self, case):
        make, output, options = CASES[case]
        make()
        source = "f.h5:/x" if make is netcdf_file else f"arange({len(X)})"
        self.line = ["eval", "2*x", f"x={source}", "-o", output, "--threads", 1, *options]
        path, _, name = output.partition(":")
        self.path = Path(path)
        self.before = folder_content()
        self.after = arrays_in(self.path) | {name: (2 * X).tolist()}

    def is_done(self):
        """After recovery, the file is as it was, byte for byte, or else has the whole result."""
        if JOURNAL.exists():
            ndfn("info", self.path)
        content = {path: data for path, data in folder_content().items() if path.name[0] != "."}
        if content == self.before:
            return False
        assert content.keys() == {self.path} and arrays_in(self.path) == self.after
        return True


@pytest.mark.parametrize("fault", ["kill", "signal", "once", "full"])
@pytest.mark.parametrize("case", CASES)
def test_each_write_goes_wrong_in_turn(faulty, case, fault):
    job = Job(case)
    steps = next(at for at in itertools.count(1) if survives(faulty, job, fault, at))
    assert steps > 4


def survives(faulty, job, fault, at):
    """Whether the run had no such write. One that only tidies up may fail harmlessly."""
    restore(job.before)
    done = faulty(fault, at, job.line)
    if done.returncode == 0:
        assert job.is_done()
        restore(job.before)
        return fault == "kill" or faulty("kill", at, job.line).returncode == 0
    assert done.returncode == {"kill": -signal.SIGKILL, "signal": -signal.SIGTERM}.get(fault, 2)
    if done.returncode == 2:
        assert b"No space" in done.stderr and done.stderr.count(b"ndfn: ") == 1, done.stderr
    if fault == "signal":
        assert folder_content().keys() <= {job.path}
    if job.is_done():
        assert done.returncode < 0 or b"it is written" in done.stderr
    elif fault == "kill":
        ndfn(*job.line)
        assert job.is_done()
    return False


@pytest.mark.parametrize("case", CASES)
def test_a_file_size_limit_at_any_point(case):
    job = Job(case)
    ndfn(*job.line)
    final_size = job.path.stat().st_size
    for limit in [*range(0, final_size, final_size // 7), final_size - 1]:
        restore(job.before)

        def set_limit(limit=limit):
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        assert_refused(job.line, "too large", preexec_fn=set_limit)


def interrupt_commit(faulty):
    """Leaves the file with some of its old bytes changed."""
    job = Job("added, old superblock")
    old = job.before[job.path]
    for at in itertools.count(1):
        restore(job.before)
        assert faulty("kill", at, job.line).returncode == -signal.SIGKILL
        if not job.path.read_bytes().startswith(old):
            return job


def test_a_writer_recovers_and_recovery_can_be_interrupted(faulty):
    job = interrupt_commit(faulty)
    broken = folder_content()
    for at in itertools.count(1):
        restore(broken)
        if faulty("kill", at, ["info", job.path]).returncode == 0:
            break
        assert not job.is_done()
    assert at > 3
    restore(broken)
    ndfn(*job.line)
    assert job.is_done()


@pytest.mark.parametrize("victim", ["f.h5", JOURNAL])
def test_a_journal_that_does_not_match_is_not_applied(faulty, victim):
    job = interrupt_commit(faulty)
    data = bytearray(Path(victim).read_bytes())
    data[600] ^= 0x55
    Path(victim).write_bytes(data)
    for line in (["info", "f.h5"], job.line):
        assert_refused(line, "interrupted", "delete", JOURNAL.name)


def test_the_journal_of_a_deleted_file_is_dropped(faulty):
    job = interrupt_commit(faulty)
    job.path.unlink()
    ndfn(*job.line)
    assert folder_content().keys() == {job.path}


def test_what_another_program_adds_after_a_crash_is_kept(faulty):
    job = Job("added, new superblock")
    faulty("kill", 4, job.line)
    assert JOURNAL.exists() and job.path.stat().st_size > len(job.before[job.path])
    with h5py.File(job.path, "r+") as file:
        file["theirs"] = X
    ndfn(*job.line)
    assert arrays_in(job.path) == job.after | {"/theirs": X.tolist()} and not JOURNAL.exists()
