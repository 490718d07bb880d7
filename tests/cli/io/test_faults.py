"""Kills ndfn before each of its writes in turn, and fails each in turn."""

import itertools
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


@pytest.fixture
def faulty(preloaded):
    return lambda fault, at, line: run(*line, env=preloaded(FAULT=fault, FAULT_AT=at))


def hdf5_with(*names, **options):
    def make():
        with h5py.File("f.h5", "w", **options) as file:
            for name in names:
                file[name] = -X

    return make


def with_scattered_metadata():
    """Large datasets lie between the bytes that a commit changes, so that takes several writes."""
    with netCDF4.Dataset("f.h5", "w") as file:
        file.createDimension("t", len(X))
        file.createDimension("far", 40_000)
        for name in ("a", "b"):
            file.createVariable(name, "f8", "far")[:] = 1
        file.createVariable("x", "f8", "t")[:] = X
        for name in "cdefghi":
            file.createVariable(name, "f8")[:] = 1
            file.sync()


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
    "new table": (lambda: None, "f.csv", ["--sync"]),
    "replaced table": (lambda: np.savetxt("f.txt.gz", -X), "f.txt.gz", ["--overwrite"]),
    "added to NPZ": (lambda: np.savez("f.npz", a=-X), "f.npz:y", []),
    "added, old superblock": (hdf5_with(*ADDED, userblock_size=512), "f.h5:/g/y", []),
    "added, new superblock": (hdf5_with(*ADDED, libver="latest"), "f.h5:/y", []),
    "added, in chunks": (hdf5_with(*ADDED), "f.h5:/y", ["--compress", "gzip", "--chunks", 2000]),
    "replaced in netCDF": (netcdf_file, "f.h5:/y", ["--overwrite"]),
    "added, with free space": (
        hdf5_with(*ADDED, fs_strategy="fsm", fs_persist=True),
        "f.h5:/y",
        [],
    ),
    "added, in several writes": (with_scattered_metadata, "f.h5:/y", []),
}
IN_PLACE = [case for case in CASES if "added," in case or "netCDF" in case]


def arrays_in(path):
    if not path.exists():
        return {}
    if path.suffix == ".npy":
        return {"": np.load(path).tolist()}
    if path.suffix in (".csv", ".gz"):
        return {"": np.loadtxt(path, comments=["#", "result"]).tolist()}
    if path.suffix == ".npz":
        with np.load(path) as file:
            return {name: file[name].tolist() for name in file}
    with h5py.File(path) as file:
        names = []
        file.visit(names.append)
        return {f"/{n}": file[n][()].tolist() for n in names if isinstance(file[n], h5py.Dataset)}


def restore(content):
    for path in folder_content():
        path.unlink()
    for path, data in content.items():
        path.write_bytes(data)


class Job:
    def __init__(self, case):
        make, output, options = CASES[case]
        make()
        source = (
            "f.h5:/x" if make in (netcdf_file, with_scattered_metadata) else f"arange({len(X)})"
        )
        self.line = ["eval", "2*x", f"x={source}", "-o", output, "--threads", 1, *options]
        path, _, name = output.partition(":")
        self.path = Path(path)
        self.before = folder_content()
        self.arrays = arrays_in(self.path)
        self.after = self.arrays | {name: (2 * X).tolist()}

    def is_done(self):
        """Once ndfn has read it, the file has its old arrays, or else the whole result too."""
        if self.path.exists():
            assert run("info", self.path).returncode == 0
        arrays = arrays_in(self.path)
        assert arrays in (self.arrays, self.after)
        return arrays == self.after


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
    left = folder_content()
    if job.is_done():
        assert done.returncode < 0 or b"it is written" in done.stderr
        assert fault != "signal" or left.keys() == {job.path}
    elif fault in ("signal", "once") or JOURNAL not in left and fault == "full":
        assert left == job.before
    else:
        assert run(*job.line).returncode == 0
        assert job.is_done() and folder_content().keys() == {job.path}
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


def killed_at_each_write(faulty, job):
    for at in itertools.count(1):
        restore(job.before)
        if faulty("kill", at, job.line).returncode == 0:
            return
        yield at


def is_readable(path):
    """By netCDF, which looks at more than h5py does, and may crash."""
    return subprocess.run(["ncdump", "-h", path], capture_output=True).returncode == 0


@pytest.mark.parametrize("case", IN_PLACE)
def test_the_next_writer_gives_back_all_that_a_kill_left(faulty, case):
    job = Job(case)
    later = ["eval", 7, "-o", "f.h5:/later"]
    ndfn(*later)
    sizes = {job.path.stat().st_size}
    restore(job.before)
    ndfn(*job.line)
    ndfn(*later)
    sizes.add(job.path.stat().st_size)
    for at in killed_at_each_write(faulty, job):
        assert run(*later).returncode == 0
        assert job.path.stat().st_size in sizes and not JOURNAL.exists(), at


@pytest.mark.parametrize("case", IN_PLACE)
def test_a_killed_run_s_bytes_never_show_in_a_later_dataset(faulty, case):
    job = Job(case)
    for at in killed_at_each_write(faulty, job):
        if case == "added, in several writes":
            job.is_done()
        with h5py.File(job.path, "r+") as file:
            file.create_dataset("counts", (400_000,), "u1")[0] = 1
        assert run("eval", 7, "-o", "f.h5:/later").returncode == 0
        arrays = arrays_in(job.path)
        counts = bytes(arrays.pop("/counts"))
        assert arrays.pop("/later") == 7
        # With a record of free space, HDF5 reuses its own old metadata without clearing it.
        assert sum(counts) == 1 or "free space" in case and not any(counts[4096:]), at
        assert arrays in (job.arrays, job.after)


@pytest.mark.parametrize("is_moved", [False, True])
def test_a_reader_changes_only_a_file_whose_commit_is_half_made(faulty, is_moved):
    job = Job("added, in several writes")
    repairs = 0
    for _ in killed_at_each_write(faulty, job):
        if is_moved:
            JOURNAL.unlink(missing_ok=True)
        left = folder_content()
        dry = run(*job.line, "--overwrite", "--dry-run")
        assert folder_content() == left
        done = run("stats", "f.h5:/x")
        assert done.returncode == 0 and is_readable(job.path)
        if folder_content() == left:
            assert (dry.returncode, done.stderr) == (0, b"")
        else:
            assert b"ndfn info" in dry.stderr and b"completed it" in done.stderr and job.is_done()
            repairs += 1
    assert 0 < repairs < 4


def test_what_another_program_changes_after_a_kill_is_kept(faulty):
    job = Job("replaced HDF5")
    hdf5_with("x", "y", "w")()
    job.before = folder_content()
    for _ in killed_at_each_write(faulty, job):
        with h5py.File(job.path, "r+") as file:
            del file["w"]
            file.move("y", "kept")
        theirs = arrays_in(job.path)
        ndfn("info", job.path)
        assert run("eval", 7, "-o", "f.h5:/later").returncode == 0
        assert arrays_in(job.path) == theirs | {"/later": 7}


def test_a_repair_can_be_interrupted(faulty):
    job = Job("added, in several writes")
    next(at for at in killed_at_each_write(faulty, job) if run(*job.line, "--dry-run").returncode)
    broken = folder_content()
    for line in (["info", "f.h5"], job.line):
        for at in itertools.count(1):
            restore(broken)
            status = faulty("kill", at, line).returncode
            assert job.is_done()
            if status >= 0:
                break
        assert at > 2


def test_the_journal_of_a_deleted_or_replaced_file_does_no_harm(faulty):
    job = Job("added, new superblock")
    faulty("kill", 8, job.line)
    journal = JOURNAL.read_bytes()
    job.path.unlink()
    ndfn(*job.line)
    assert folder_content().keys() == {job.path}
    JOURNAL.write_bytes(journal)
    ndfn("eval", 7, "-o", "f.h5:/later")
    assert arrays_in(job.path) == {"/y": (2 * X).tolist(), "/later": 7} and not JOURNAL.exists()
