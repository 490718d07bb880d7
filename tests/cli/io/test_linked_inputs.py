"""Inputs whose values lie in the output's file, and inputs that change during a run."""

import os

import h5py
import numpy as np
import pytest

from support import assert_refused, ndfn, save_h5
from support.paced import ONES, Paced

LINKS = ["virtual", "nested", "external", "virtual_of_external"]


def save_links(shape):
    """Each of LINKS in all.h5 leads to x in source.h5."""
    with h5py.File("all.h5", "w") as file:
        file["external"] = h5py.ExternalLink("source.h5", "x")
        for name, source in {
            "virtual": ("source.h5", "x"),
            "nested": (".", "virtual"),
            "virtual_of_external": (".", "external"),
        }.items():
            layout = h5py.VirtualLayout(shape, "f8")
            layout[:] = h5py.VirtualSource(*source, shape)
            file.create_virtual_dataset(name, layout, fillvalue=-1)


@pytest.mark.parametrize("locking", [None, "TRUE", "FALSE"])
@pytest.mark.parametrize("others", [{}, {"other": 1}])
@pytest.mark.parametrize("link", LINKS)
def test_writing_into_the_file_that_an_input_leads_to(link, others, locking):
    save_h5("source.h5", x=[1.0, 2, 3], **others)
    save_links((3,))
    environment = os.environ | ({"HDF5_USE_FILE_LOCKING": locking} if locking else {})
    ndfn("eval", "2*x", f"x=all.h5:{link}", "-o", "source.h5:x", "--overwrite", env=environment)
    ndfn("eval", "x + 1", f"x=all.h5:{link}", "-o", "source.h5:y", env=environment)
    assert (ndfn("show", "source.h5:x"), ndfn("show", "source.h5:y")) == (b"2 4 6\n", b"3 5 7\n")


@pytest.mark.parametrize("link", LINKS)
def test_readers_and_writers_of_a_linked_file_exclude_each_other(link):
    save_h5("source.h5", x=ONES)
    save_links(ONES.shape)
    with h5py.File("source.h5", "r+"):
        assert_refused(["stats", f"all.h5:{link}"], "source.h5", "another program")
    reader = Paced("eval", "a + b", "a=-", f"b=all.h5:{link}", "-o", "y.npy")
    with pytest.raises(OSError, match="lock"):
        h5py.File("source.h5", "r+")
    assert reader.finish() == (0, "")


def write_into(path):
    with open(path, "r+b") as file:
        file.seek(os.path.getsize(path) // 2 // 8 * 8)
        file.write(bytes(8))


def replace(path):
    with open(path, "rb") as old, open("new", "wb") as new:
        new.write(old.read())
    os.replace("new", path)


@pytest.mark.parametrize("change", [write_into, replace, lambda path: os.truncate(path, 4096)])
@pytest.mark.parametrize(
    ("operand", "path"),
    [
        ("b.npy", "b.npy"),
        ("b.npz:b", "b.npz"),
        ("source.h5:x", "source.h5"),
        ("all.h5:nested", "source.h5"),
        ("all.h5:external", "source.h5"),
        ("raw.h5:x", "raw.bin"),
    ],
)
def test_an_input_that_changes_during_the_run(operand, path, change):
    np.save("b.npy", ONES)
    np.savez("b.npz", b=ONES)
    save_h5("source.h5", x=ONES)
    save_links(ONES.shape)
    with h5py.File("raw.h5", "w") as file:
        file.create_dataset("x", data=ONES, external="raw.bin")
    os.utime(path, (1, 1))
    runs = [
        Paced("eval", "a + b", "a=-", f"b={operand}", "-o", "y.npy"),
        Paced("diff", "-", operand),
    ]
    change(path)
    for job in runs:
        status, message = job.finish()
        assert status == 2 and f"{path} changed" in message, message
    assert not os.path.exists("y.npy")


def test_an_input_may_be_deleted_or_given_other_permissions():
    np.save("b.npy", ONES)
    np.save("c.npy", ONES)
    job = Paced("eval", "a + b + c", "a=-", "b=b.npy", "c=c.npy", "-o", "y.npy")
    os.remove("b.npy")
    os.chmod("c.npy", 0o400)
    assert job.finish() == (0, "") and (np.load("y.npy") == 3).all()
