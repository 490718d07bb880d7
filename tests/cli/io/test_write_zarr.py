"""Writing Zarr, and what a failure leaves of a store."""

import errno
import itertools
import json
import os
import resource
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_array_equal

from support import assert_refused, folder_content, ndfn, run, save_nc
from support.paced import Paced
from support.reading import assert_reads
from support.stores import VERSIONS, arrays_in, save_version_3, to_zarr

X = np.arange(35.0).reshape(5, 7)


def save_grid():
    packed = {"_FillValue": np.int16(-1), "scale_factor": 0.5, "coordinates": "height"}
    days = {"units": "days since 2000-01-01", "calendar": "360_day"}
    save_nc(
        "grid.nc",
        unlimited=["time"],
        time=("time", [0, 30, 60], days),
        lat=("lat", np.float32([-10, 10]), {"units": "degrees_north", "bounds": "edges"}),
        edges=("lat ends", [[-20.0, 0], [0, 20]]),
        site=("site", ["Oslo", "Malmö"]),
        height=("", 2.0),
        t=("time lat site", np.arange(-1, 11, dtype="i2").reshape(3, 2, 2), packed),
    )


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("options", ["", "--compress gzip", "--compress zstd:3 --chunks 2,3"])
def test_types_and_codecs(version, options):
    np.save("x.npy", X)
    codes = ["bool", "i1", "u2", "i8", "f2", "f4", "c8", "c16"]
    for code in codes:
        line = ["abs", "x.npy", "--dtype", code, "-o", f"a.zarr:/g/{code}", *options.split()]
        ndfn(*line, "--zarr-format", version)
    for code, values in ((code, arrays_in("a.zarr")[f"/g/{code}"]) for code in codes):
        assert values.dtype == code and (values == X.astype(code)).all()
    assert Path("a.zarr/g/zarr.json" if version == 3 else "a.zarr/g/.zgroup").exists()


@pytest.mark.parametrize("version", [2, 3])
def test_a_checksum_reveals_a_changed_byte(version):
    ndfn("abs", "arange(9)", "-o", "a.zarr", "--checksum", "--zarr-format", version)
    assert_reads("a.zarr", np.arange(9))
    chunk = Path("a.zarr/result", "c/0" if version == 3 else "0")
    chunk.write_bytes(b"\1" + chunk.read_bytes()[1:])
    assert_refused(["show", "a.zarr"], "checksum")


@pytest.mark.parametrize("version", [2, 3])
def test_a_number_and_an_empty_array(version):
    ndfn("eval", "a=2.5, b=x", "x=arange(0)", "-o", "a.zarr", "--zarr-format", version)
    arrays = arrays_in("a.zarr")
    assert (arrays["/a"].tolist(), arrays["/b"].shape) == (2.5, (0,))
    assert_reads("a.zarr:/a", 2.5)
    assert_reads("a.zarr:/b", [])


@pytest.mark.parametrize("consolidated", [False, True])
@pytest.mark.parametrize("version", VERSIONS)
def test_xarray_sees_the_coordinates_and_the_missing_values(version, consolidated):
    save_grid()
    ndfn("eval", "a = 2*t", "--from", "grid.nc", "-o", "a.zarr:/a", "--zarr-format", version)
    ndfn("eval", "2*t", "--from", "grid.nc", "-o", "a.zarr:/whole", "--dtype", "i4")
    ndfn("eval", "t", "--from", "grid.nc", "-o", "a.zarr:/packed", "--pack", "int8:0.25,1")
    ndfn("eval", "1j*t", "--from", "grid.nc", "-o", "a.zarr:/wave", "--compress", "zstd")
    ndfn("eval", "t", "t=grid.nc:/t[1:]", "-o", "a.zarr:/later")
    ndfn("abs", "[[0,1,2]]", "-o", "a.zarr:/bare")
    with xr.open_dataset("grid.nc") as old:
        new = xr.open_zarr("a.zarr", consolidated=consolidated, chunks=None)
        for name, factor in ("a", 2), ("whole", 2), ("packed", 1), ("wave", 1j):
            xr.testing.assert_equal(new[name], factor * old.t)
        xr.testing.assert_equal(new.later.rename(time_1="time"), old.t[1:])
        assert_array_equal(new.edges, old.edges)
    assert new.bare.values.tolist() == [[0, 1, 2]]
    assert new.a.attrs["ndfn_formula"] == "a = 2*t" and new.a.attrs["ndfn_strides"] == [32, 16, 8]


@pytest.mark.parametrize("version", [2, 3])
def test_a_grid_survives_the_way_through_zarr(version):
    save_grid()
    ndfn("abs", "grid.nc:/t", "-o", "a.zarr", "--zarr-format", version)
    ndfn("abs", "a.zarr", "-o", "back.nc:/t")
    with xr.open_dataset("grid.nc") as old, xr.open_dataset("back.nc") as new:
        xr.testing.assert_equal(new, old)


def test_names_that_only_xarray_needs_match_nothing():
    ndfn("abs", "[1,2]", "-o", "a.zarr:/row")
    ndfn("abs", "[[1,2],[3,4],[5,6]]", "-o", "a.zarr:/matrix")
    assert_reads("a.zarr:/row", [1, 2])
    assert ndfn("eval", "matrix * row", "--from", "a.zarr") == b"1 4\n3 8\n5 12\n"


@pytest.mark.parametrize("consolidated", [False, True])
@pytest.mark.parametrize("version", VERSIONS)
def test_adding_to_a_store_of_xarray_changes_nothing_else(version, consolidated):
    data = xr.Dataset({"v": ("x", [1.0, np.nan])}, {"x": [5, 6]}, {"title": "Waves", "odd": np.nan})
    to_zarr(data, "a.zarr", version, consolidated=consolidated)
    before = folder_content()
    ndfn("eval", "2*v", "--from", "a.zarr", "-o", "a.zarr:/w", "--attr", 'note=<"é">')
    after = folder_content()
    changed = [path.name for path in before if before[path] != after[path]]
    assert changed == [{2: ".zmetadata", 3: "zarr.json"}[version]] * consolidated
    new = xr.open_zarr("a.zarr", consolidated=consolidated, chunks=None)
    xr.testing.assert_identical(new.drop_vars("w"), data)
    xr.testing.assert_equal(new.w, 2 * data.v)
    assert new.w.attrs["note"] == '<"é">'


def test_refusals():
    ndfn("j0", 1, "-o", "a.zarr:/g/x")
    Path("papers.zarr").mkdir()
    Path("papers.zarr/thesis").write_text("mine")
    Path("file.zarr").write_text("mine")
    for output, words in {
        "a.zarr:/g/x": "--overwrite",
        "a.zarr:/g --overwrite": "not an array",
        "a.zarr:/g/x/y --overwrite": "not a group",
        "a.zarr:/../y": "'..'",
        "a.zarr:/zarr.json --overwrite": "cannot be a name",
        "papers.zarr --overwrite": "other things",
        "file.zarr --overwrite": "only to a folder",
        "y.npy --zarr-format 2": "Zarr",
    }.items():
        assert_refused(["j0", 1, "-o", *output.split()], words)


def test_an_array_can_replace_its_own_input():
    ndfn("eval", "a=x, b=x", "x=[1,2]", "-o", "a.zarr")
    ndfn("eval", "3*a", "--from", "a.zarr", "-o", "a.zarr:/a", "--overwrite")
    assert {name: v.tolist() for name, v in arrays_in("a.zarr").items()} == {
        "/a": [3, 6],
        "/b": [1, 2],
    }
    assert os.listdir() == ["a.zarr"]


def test_a_store_that_appears_meanwhile_is_kept():
    job = Paced("j0", "-", "-o", "a.zarr")
    save_version_3("a.zarr", [7])
    assert job.finish()[0] == 2
    assert list(arrays_in("a.zarr")) == ["/x"] and os.listdir() == ["a.zarr"]


def test_a_kill_leaves_a_hidden_folder_that_the_next_run_removes():
    Paced("j0", "-", "-o", "a.zarr").end_by()
    assert [name[:6] for name in os.listdir()] == [".ndfn-"]
    ndfn("j0", 1, "-o", "a.zarr")
    assert os.listdir() == ["a.zarr"]


@pytest.mark.parametrize("code", [errno.EINVAL, errno.ENOSYS])
def test_a_file_system_that_cannot_exchange_names(preloaded, code):
    for name, value in ("a", 1), ("a", 2), ("b", 3), ("b", 4):
        line = ["abs", value, "-o", f"a.zarr:/{name}", "--overwrite"]
        ndfn(*line, env=preloaded(["renameat2"], code))
    assert {name: v.item() for name, v in arrays_in("a.zarr").items()} == {"/a": 2, "/b": 4}
    assert os.listdir() == ["a.zarr"]


# The arrays that the store has before /y is written to it.
CASES = {"new": [], "added": ["a"], "replaced": ["a", "y"], "replaced whole": ["y"]}


def values_in(version):
    """They must be those that any consolidated metadata describes."""
    arrays = arrays_in("w/f.zarr")
    copy = Path("w/f.zarr", ".zmetadata" if version == 2 else "zarr.json")
    copy = json.loads(copy.read_text()) if copy.exists() else {}
    for key, metadata in copy.get("consolidated_metadata", copy).get("metadata", {}).items():
        if "shape" in metadata:
            assert tuple(metadata["shape"]) == arrays["/" + key.removesuffix("/.zarray")].shape
    return {name: values.tolist() for name, values in arrays.items()}


def prepared(case, version):
    Path("w").mkdir()
    for name in CASES[case]:
        ndfn("abs", "[7,8]", "-o", f"w/f.zarr:/{name}", "--zarr-format", version)
    shutil.copytree("w", "saved")
    line = ["abs", "arange(5)", "-o", "w/f.zarr:/y", "--overwrite", "--chunks", 2, "--threads", 1]
    return [*line, "--zarr-format", version]


@pytest.mark.parametrize("fault", ["kill", "signal", "once", "full"])
@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("case", CASES)
def test_each_write_goes_wrong_in_turn(preloaded, case, version, fault):
    line = prepared(case, version)
    before, old = folder_content(), values_in(version)
    new = old | {"/y": [0, 1, 2, 3, 4]}
    for at in itertools.count(1):
        shutil.rmtree("w")
        shutil.copytree("saved", "w")
        done = run(*line, env=preloaded(FAULT=fault, FAULT_AT=at))
        if done.returncode == 0:
            break
        assert done.returncode == {"kill": -signal.SIGKILL, "signal": -signal.SIGTERM}.get(fault, 2)
        found = values_in(version)
        assert found in (old, new), at
        if done.returncode == 2:
            assert b"No space" in done.stderr and (
                found == old or b"it is written" in done.stderr
            ), at
        if fault in ("signal", "once") and found == old:
            assert folder_content() == before, at
        ndfn(*line)
        assert values_in(version) == new and os.listdir("w") == ["f.zarr"], at
    assert at > 5 and values_in(version) == new


@pytest.mark.parametrize("case", CASES)
def test_a_file_size_limit(case):
    line = prepared(case, 3)
    for limit in (0, 10, 300):

        def set_limit(limit=limit):
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        assert_refused(line, "too large", preexec_fn=set_limit)


def test_the_marks_of_ndfn_mean_nothing_on_what_xarray_derives():
    ndfn("eval", "t = 2*lat", "lat:=[1,2]", "-o", "a.zarr:/t", "--zarr-format", 2)
    lat = xr.open_zarr("a.zarr", chunks=None).lat
    xr.Dataset({"weights": ("lat", [5, 6], lat.attrs)}).to_zarr("a.zarr", mode="a")
    ndfn("eval", "t = 3*lat", "lat:=[1,2]", "-o", "a.zarr:/t", "--overwrite")
    assert_reads("a.zarr:/weights", [5, 6])

    ndfn("abs", "[[1,2],[3,4]]", "-o", "b.zarr:/t", "--zarr-format", 2)
    t = xr.open_zarr("b.zarr", chunks=None).t.rename(dim_0="y", dim_1="x")
    to_zarr(xr.Dataset({"u": t, "v": t.T}), "c.zarr", 2)
    assert ndfn("eval", "u - v", "--from", "c.zarr") == b"0 0\n0 0\n"
