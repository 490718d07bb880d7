import json
import os
import subprocess
import zipfile
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import (
    assert_refused,
    assert_same_bits,
    folder_content,
    ndfn,
    npy_bytes,
    result,
    save_h5,
)

X = np.random.default_rng(1).uniform(0, 9, (7, 50, 300)).astype("f4")


@pytest.fixture(autouse=True)
def files(in_scratch_folder):
    np.save("x.npy", X)
    with h5py.File("run.h5", "w") as file:
        file.create_dataset("x", data=X, chunks=(2, 16, 100), compression="gzip")
        file["g/old"] = np.arange(5)
        file["alias"] = file["g/old"]
        file["soft"] = h5py.SoftLink("/g")
        file["outside"] = h5py.ExternalLink("other.h5", "/")
        file.attrs["note"] = "keep"
    save_h5("other.h5", z=1)


def dataset(path, name="result"):
    with h5py.File(path) as file:
        return file[name][()]


@pytest.mark.parametrize("locking", [None, "TRUE", "FALSE"])
def test_adding_to_and_replacing_in_the_input_file(locking, monkeypatch):
    if locking:
        monkeypatch.setenv("HDF5_USE_FILE_LOCKING", locking)
    os.link("run.h5", "twin.h5")
    os.symlink("run.h5", "link.h5")
    ndfn("eval", "2*x", "x=run.h5:/x", "-o", "link.h5:/soft/new/y")
    ndfn(
        "eval", "x + y", "x=run.h5:/x[::-1]", "y=run.h5:/g/new/y", "-o", "run.h5:/x", "--overwrite"
    )
    ndfn("eval", 7, "-o", "run.h5:/alias", "--overwrite")
    with h5py.File("twin.h5") as file:
        assert_same_bits(file["g/new/y"][:], 2 * X)
        assert_same_bits(file["x"][:], X[::-1] + 2 * X)
        assert (file["alias"][()], file["g/old"][4], file.attrs["note"]) == (7, 4, "keep")
    assert not list(Path().glob("*ndfn*"))


def test_adding_changes_little_of_the_file():
    before = np.fromfile("run.h5", "u1")
    ndfn("j0", 1, "-o", "run.h5:/y")
    after = np.fromfile("run.h5", "u1")
    assert np.sum(after[: len(before)] != before) < 200 and len(after) < len(before) + 10_000


def test_a_file_that_holds_only_the_result_does_not_grow():
    ndfn("j0", "x.npy", "-o", "y.h5:/g/y")
    first = Path("y.h5").read_bytes()
    ndfn("j0", "x.npy", "-o", "y.h5:/g/y", "--overwrite")
    assert Path("y.h5").read_bytes() == first


@pytest.mark.parametrize("persist", [False, True])
@pytest.mark.parametrize("strategy", ["fsm", "page"])
def test_files_with_free_space_and_trailing_bytes(strategy, persist):
    with h5py.File("gaps.h5", "w", fs_strategy=strategy, fs_persist=persist) as file:
        file["gone"] = np.ones(2 * X.size, "f4")
        file["kept"] = np.arange(5000)
        del file["gone"]
    size = Path("gaps.h5").stat().st_size
    with open("gaps.h5", "ab") as file:
        file.write(b"trailer")
    ndfn("abs", "x.npy", "-o", "gaps.h5:/y")
    ndfn("abs", "x.npy", "-o", "gaps.h5:/z", "--compress", "gzip")
    # Where it keeps a record of free space, HDF5 claims whatever follows its own data.
    assert persist or Path("gaps.h5").read_bytes()[size : size + 7] == b"trailer"
    with h5py.File("gaps.h5", "r+") as file:
        file["later"] = -X
        assert file["y"].id.get_offset() > size and file["kept"][-1] == 4999
        assert_same_bits(file["y"][:], X)
        assert_same_bits(file["z"][:], X)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o run.h5:/x", "exists|--overwrite"),
        ("-o run.h5:/g --overwrite", "/g is not a dataset"),
        ("-o run.h5:/x/y --overwrite", "/x is not a group"),
        ("-o run.h5:/outside/y", "/outside is not a group in this file"),
        ("-o run.h5:/y --dtype i1", "does not fit"),
        ("-o run.h5:/y --dtype i1 --compress gzip", "does not fit"),
        ("-o y.npy --compress gzip", "HDF5, NPZ or Zarr"),
        ("-o y.npz --compress zstd", "only gzip"),
        ("-o y.h5 --compress lzf", "gzip[:LEVEL]"),
        ("-o y.h5 --compress gzip:10", "1 to 9"),
        ("-o y.h5 --chunks 5,5", "each axis"),
        ("-o y.h5 --chunks 0,1,1", "--chunks"),
        ("-o y.npy --attr a=1", "HDF5"),
        ("-o y.h5 --attr a", "KEY=VALUE"),
        ("-o y.h5 --attr CLASS=x", "reserved"),
        ("-o y.h5 --attr a=1 --attr a=2", "twice"),
        ("-o y.h5 --fill 0", "no effect"),
    ],
)
def test_refusals(options, words):
    assert_refused(["eval", "99*x", "x=run.h5:/x", *options.split()], *words.split("|"))


def test_two_outputs_that_meet_through_a_link():
    outputs = ["-o", "a=run.h5:/g/old", "-o", "b=run.h5:/soft/old", "--overwrite"]
    assert_refused(["eval", "a = 1; b = 2", *outputs], "same place")


def test_a_file_that_another_program_holds():
    with h5py.File("run.h5"):
        assert_refused(["j0", 1, "-o", "run.h5:/y"], "run.h5", "another program")
    with h5py.File("run.h5", "r+"):
        assert_refused(["j0", "run.h5:/x"], "run.h5", "another program")


@pytest.mark.parametrize("path", ["run.h5", "new.h5", "sole.h5", "new.npz", "old.npz"])
def test_writers_that_race_lose_nothing_that_they_report(path):
    np.savez("old.npz", a=1)
    save_h5("sole.h5", y0=1)
    written = set()
    for _ in range(3):
        line = [PROGRAM, "eval", "x", "x=x.npy", "--overwrite", "-o"]
        racers = {
            f"y{i}": subprocess.Popen([*line, f"{path}:y{i}"], stderr=subprocess.PIPE)
            for i in range(4)
        }
        for name, process in racers.items():
            message = process.communicate()[1]
            assert process.returncode == 0 or b"another program" in message, message
            written |= {name} if process.returncode == 0 else set()
        with np.load(path) if path.endswith("npz") else h5py.File(path) as file:
            assert written and all(np.array_equal(file[name], X) for name in written)


@pytest.mark.parametrize("source", ["x.npy", "run.h5:/x", "-"])
@pytest.mark.parametrize(
    "options",
    ["--compress gzip", "--compress gzip:9 --checksum --chunks 3,99,64", "--chunks 1,7,300"],
)
def test_chunked_results(source, options):
    line = [
        "eval",
        "a = -x; b = x > 4",
        f"x={source}",
        "-o",
        "a=a.h5",
        "-o",
        "b=-",
        *options.split(),
    ]
    printed = ndfn(*line, "--threads", 3, "--memory", "1M", input=npy_bytes(X))
    assert printed == npy_bytes(X > 4)
    with h5py.File("a.h5") as file:
        stored = file["result"]
        assert_same_bits(stored[:], -X)
        assert stored.shuffle == (stored.compression == "gzip") == ("gzip" in options)
        assert stored.fletcher32 == ("checksum" in options)
        assert "3,99" not in options or stored.chunks == (3, 50, 64)
    first = Path("a.h5").read_bytes()
    ndfn(*line, "--threads", 3, "--memory", "1M", "--overwrite", input=npy_bytes(X))
    assert Path("a.h5").read_bytes() == first


@pytest.mark.parametrize("level", [0, 1, 3, 6])
def test_gzip_levels(level):
    ndfn("floor", "x.npy", "-o", "z.h5", "--compress", f"gzip:{level}")
    assert_same_bits(dataset("z.h5"), np.floor(X))
    assert (Path("z.h5").stat().st_size < X.nbytes / 3) == (level > 0)


def test_zstd_scalars_and_gradients_with_compression():
    ndfn("abs", "x.npy", "-o", "z.h5", "--compress", "zstd:3")
    assert_same_bits(result("abs", "z.h5"), X)
    assert json.loads(ndfn("info", "z.h5", "--json"))["arrays"][0]["filters"][0] == "shuffle"
    ndfn("abs", -2, "-o", "s.h5", "--compress", "gzip")
    assert dataset("s.h5") == 2
    gradient = [
        "eval",
        "a*b",
        "a=x.npy[0]",
        "b=arange(3)[:,None,None]",
        "--deriv=a",
        "--upstream=1",
    ]
    ndfn(*gradient, "-o", "g.h5", "--compress", "gzip", "--chunks", "9,9")
    assert_same_bits(dataset("g.h5"), np.full(X.shape[1:], 3, "f4"))


def test_attributes():
    texts = ["units=1", "n=3", "k=2.5", 'id="7"', "note=a=\u00b5 <b>", "empty="]
    ndfn("j0", 1, "-o", "y.h5", *(f"--attr={text}" for text in texts))
    with h5py.File("y.h5") as file:
        values = [file["result"].attrs[text.split("=")[0]] for text in texts]
    assert values == ["1", 3, 2.5, "7", "a=\u00b5 <b>", ""]
    assert values[1].dtype == np.int64


def test_npz_results():
    np.savez_compressed("old.npz", kept=np.arange(9), y=1)
    os.chmod("old.npz", 0o640)
    assert_refused(["j0", 1, "-o", "old.npz:y"], "exists", "--overwrite")
    outputs = ["-o", "a=old.npz:y", "-o", "b=old.npz", "--overwrite", "--order", "F"]
    ndfn("eval", "a = -x; b = x + old", "x=x.npy", "old=old.npz:y", *outputs)
    ndfn("floor", "x.npy", "-o", "old.npz:\u03b8", "--compress", "gzip")
    with np.load("old.npz") as file:
        assert file["kept"].tolist() == list(range(9)) and file["y"].flags.f_contiguous
        for name, expected in {"y": -X, "result": X + 1, "\u03b8": np.floor(X)}.items():
            assert_same_bits(file[name], expected)
    with zipfile.ZipFile("old.npz") as archive:
        assert [member.compress_type for member in archive.infolist()] == [8, 0, 0, 8]
        assert archive.infolist()[-1].date_time == (1980, 1, 1, 0, 0, 0)
    assert Path("old.npz").stat().st_mode & 0o777 == 0o640
    assert not [path for path in folder_content() if "ndfn" in path.name]
