import os
from pathlib import Path

import h5py
import numpy as np
import pytest
import scipy.io

from support import assert_refused, run, save_h5
from support.reading import assert_reads, listed, overwrite_bytes

X = np.arange(12.0).reshape(3, 4)


def save_virtual(path, *sources):
    """Its dataset x has a row for each source, and then one that nothing maps."""
    layout = h5py.VirtualLayout((len(sources) + 1, 4), "f8")
    for row, (file, name, shape) in enumerate(sources):
        source = h5py.VirtualSource(file, name, shape)
        layout[row] = source if len(shape) == 1 else source[0]
    with h5py.File(path, "a") as file:
        file.create_virtual_dataset("x", layout, fillvalue=-1)


def test_virtual_sources_that_are_gone():
    Path("data").mkdir()
    with h5py.File("data/100%.h5", "w") as file:
        file.create_dataset("row", data=X[0], chunks=(3,), compression="gzip")
    save_virtual("data/inner.h5", ("100%%.h5", "row", (4,)))
    save_h5("data/outer.h5", own=X[1].astype("i2"))
    save_virtual("data/outer.h5", ("inner.h5", "x", (2, 4)), (".", "own", (4,)))
    assert_reads("data/outer.h5:/x", [X[0], X[1], [-1] * 4])
    save_h5("data/100%.h5", renamed=X[0])
    assert_refused(["j0", "data/outer.h5:/x"], "inner.h5:x", "100%.h5:row", "no such dataset")
    Path("data/100%.h5").write_text("not HDF5")
    assert_refused(["j0", "data/outer.h5:/x"], "100%.h5:row", "cannot open")
    os.remove("data/100%.h5")
    assert_refused(["j0", "data/outer.h5:/x"], "100%.h5:row", "no such file")
    assert "100%.h5" in listed("data/outer.h5")["/x"]["unreadable"]


@pytest.mark.parametrize(
    ("name", "place", "prefix"),
    [
        ("/moved/away/s.h5", "data/s.h5", ""),
        ("s.h5", "s.h5", ""),
        ("s.h5", "other/s.h5", "absent:other"),
        ("s.h5", "other/s.h5", "${ORIGIN}/../other"),
        ("s.h5", "real/s.h5", ""),
    ],
)
def test_virtual_sources_are_found_where_hdf5_finds_them(name, place, prefix):
    for folder in ("data", "other", "real"):
        Path(folder).mkdir()
    save_virtual("real/v.h5", (name, "row", (4,)))
    os.symlink("../real/v.h5", "data/v.h5")
    save_h5(place, row=X[1])
    assert_reads("data/v.h5[0]", X[1], env={**os.environ, "HDF5_VDS_PREFIX": prefix})


@pytest.mark.parametrize(("mapped", "left"), [((4,), X[0, :3]), ((3, 4), X[:, :3]), ((3, 4), X[0])])
def test_a_virtual_source_that_has_shrunk(mapped, left):
    save_virtual("v.h5", ("s.h5", "x", mapped))
    save_h5("s.h5", x=left, next=X)
    assert_refused(["j0", "v.h5"], "s.h5:x", f"{left.shape} lacks")


def test_numbered_virtual_sources():
    creation = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    space = h5py.h5s.create_simple((0, 4), (h5py.h5s.UNLIMITED, 4))
    for start, pattern in enumerate((b"even%b.h5", b"odd%b.h5")):
        space.select_hyperslab((start, 0), (h5py.h5s.UNLIMITED, 1), (2, 1), (1, 4))
        creation.set_virtual(space, pattern, b"row", h5py.h5s.create_simple((4,)))
    with h5py.File("v.h5", "w") as file:
        h5py.h5d.create(file.id, b"x", h5py.h5t.IEEE_F64LE, space, creation)
    for name, row in zip(("even0.h5", "odd0.h5", "even1.h5"), X, strict=True):
        save_h5(name, row=row)
    assert_reads("v.h5", X)
    os.remove("odd0.h5")
    assert_refused(["j0", "v.h5"], "odd0.h5")


def test_a_virtual_dataset_that_is_its_own_source():
    save_virtual("a.h5", ("b.h5", "x", (2, 4)))
    save_virtual("b.h5", ("a.h5", "x", (2, 4)))
    assert_refused(["j0", "a.h5"], "its own sources")


def test_matlab():
    variables = {"double": X, "char": np.array([[104], [105]], "u2"), "single": np.uint64([0, 3])}
    with h5py.File("a.mat", "w", userblock_size=512) as file:
        for name, values in variables.items():
            file.create_dataset(name, data=values).attrs["MATLAB_class"] = np.bytes_(name)
        file["single"].attrs["MATLAB_empty"] = np.uint8(1)
    overwrite_bytes("a.mat", 0, b"MATLAB 7.3 MAT-file")
    assert_reads("a.mat:/double", X)
    assert_reads("a.mat:/single", np.zeros((3, 0)))
    assert [listed("a.mat")["/single"][key] for key in ("dtype", "shape")] == ["float32", [3, 0]]
    done = run("eval", "x", "x=a.mat:/char")
    assert done.stdout == b"104\n105\n" and b"MATLAB text" in done.stderr


def test_a_damaged_dataset_leaves_the_others_listed(monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # HDF5 1.10 leaks the damaged header.
    with h5py.File("a.h5", "w", libver="latest") as file:
        file["bad"] = file["good"] = X
        header = h5py.h5o.get_info(file["bad"].id).addr
    overwrite_bytes("a.h5", header + 20, b"damage")
    arrays = listed("a.h5")
    assert "cannot open" in arrays["/bad"]["unreadable"] and arrays["/good"]["shape"] == [3, 4]
    assert_reads("a.h5:/good", X)
    assert_refused(["j0", "a.h5:/bad"], "cannot open")
    assert_refused(["j0", "a.h5"], "/bad, /good")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("old.hdf", "HDF4|h4toh5"),
        ("five.mat", "MATLAB 5|-v7.3"),
        ("text.h5", "text, not numbers"),
        ("text.npy", "text, not numbers"),
    ],
)
def test_refusals(name, words):
    Path("old.hdf").write_bytes(b"\x0e\x03\x13\x01" + bytes(60))
    scipy.io.savemat("five.mat", {"x": X})
    save_h5("text.h5", words=["a", "b"])
    np.save("text.npy", ["a", "b"])
    assert_refused(["j0", name], name, *words.split("|"))
