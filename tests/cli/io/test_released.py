"""What version 0.1.0 stored still opens. Each result is 0, 2, ..., 16, and each x is 0 to 8."""

import shutil
from pathlib import Path

import h5py
import pytest

from support import assert_refused, folder_content, ndfn, run

X = b"0 1 2 3 4 5 6 7 8\n"
Y = b"0 2 4 6 8 10 12 14 16\n"


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    for path in (Path(__file__).parents[2] / "data/released").iterdir():
        shutil.copyfile(path, path.name)


@pytest.mark.parametrize("name", ["member.npz", "named.nc", "plain.h5", "zstd.h5"])
def test_results_are_read_and_added_to(name):
    ndfn("eval", "y/2", f"y={name}:y", "-o", f"{name}:half")
    assert (ndfn("show", f"{name}:y"), ndfn("show", f"{name}:half")) == (Y, X)


def test_a_rerun_replaces_a_result_with_its_coordinates():
    ndfn("eval", "y", "y=named.nc:y[:4]", "-o", "named.nc:y", "--overwrite")
    with h5py.File("named.nc") as file:
        assert [file[name].shape for name in file] == [(4,), (4,)]


@pytest.mark.parametrize(
    ("name", "needs_repair", "has_result"),
    [
        ("killed-early.nc", False, False),
        ("killed-in-commit.nc", True, True),
        ("killed-after-commit.nc", False, True),
    ],
)
@pytest.mark.parametrize("reads_first", [False, True])
def test_a_version_1_journal(name, needs_repair, has_result, reads_first):
    if reads_first:
        before = folder_content()
        done = run("show", f"{name}:x")
        assert done.stdout == X
        assert (folder_content() != before) == (b"completed it" in done.stderr) == needs_repair
    assert run("eval", 7, "-o", f"{name}:later").returncode == 0
    assert not Path(name + ".ndfn-journal").exists() and ndfn("show", f"{name}:x") == X
    assert run("show", f"{name}:y").stdout == (Y if has_result else b"")


@pytest.mark.parametrize("suffix", ["", ".ndfn-journal"])
def test_a_version_1_journal_that_does_not_match_is_not_applied(suffix):
    victim = Path("killed-in-commit.nc" + suffix)
    data = bytearray(victim.read_bytes())
    data[28] ^= 0x55  # in the file, part of the address that the commit changes
    victim.write_bytes(data)
    for line in (["info", "killed-in-commit.nc"], ["eval", 7, "-o", "killed-in-commit.nc:z"]):
        assert_refused(line, "interrupted", "delete")
