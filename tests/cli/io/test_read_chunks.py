import ctypes
import os
import struct
import subprocess
import zlib
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, ndfn
from support.reading import assert_reads, listed, overwrite_bytes

VALUES = np.random.default_rng(4).integers(0, 99, (23, 17, 29))
SLICES = ["", "[1:, 2:, 3:]", "[::-3, 5, 1::7]", "[20:, ::11]"]
LZF, ZSTD = 32000, 32015


def properties(chunks, filters):
    made = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    made.set_chunk(chunks)
    for name in filters:
        made.set_deflate(4) if name == "deflate" else getattr(made, "set_" + name)()
    return made


def create(file, shape, dtype, creation):
    space = h5py.h5s.create_simple(shape)
    stored = h5py.h5t.py_create(np.dtype(dtype))
    return h5py.Dataset(h5py.h5d.create(file.id, b"x", stored, space, creation))


@pytest.mark.parametrize(
    ("dtype", "filters", "version"),
    [
        ("<f4", [], "earliest"),
        ("u1", ["fletcher32"], "latest"),
        (">i2", ["shuffle", "deflate", "fletcher32"], "earliest"),
        ("<f4", ["deflate", "shuffle"], "latest"),
        ("<f8", ["fletcher32", "shuffle", "deflate"], "latest"),
        ("g", ["shuffle", "deflate"], "earliest"),
    ],
)
def test_filters_in_any_order(dtype, filters, version):
    with h5py.File("a.h5", "w", libver=version, userblock_size=512) as file:
        create(file, VALUES.shape, dtype, properties((7, 5, 9), filters))[:] = VALUES
    for index in SLICES:
        assert_reads("a.h5" + index, eval("VALUES" + index), "--memory", "40K", "--threads", 3)


def test_each_chunk_has_its_own_mask():
    x = np.arange(12, dtype="<i4")
    shuffled = x[4:8].view("u1").reshape(4, 4).T.tobytes()
    with h5py.File("a.h5", "w") as file:
        dataset = create(file, x.shape, x.dtype, properties((4,), ["shuffle", "deflate"]))
        dataset.id.write_direct_chunk((0,), zlib.compress(x[:4].tobytes()), filter_mask=1)
        dataset.id.write_direct_chunk((4,), shuffled, filter_mask=2)
        dataset.id.write_direct_chunk((8,), x[8:].tobytes(), filter_mask=3)
    assert_reads("a.h5", x)


def test_unfiltered_edge_chunks():
    creation = properties((7, 5, 9), ["shuffle", "deflate"])
    # h5py does not wrap this call, so it is found through the libraries that h5py links.
    assert ctypes.CDLL(h5py.h5p.__file__).H5Pset_chunk_opts(ctypes.c_int64(creation.id), 2) == 0
    with h5py.File("a.h5", "w", libver="latest") as file:
        create(file, VALUES.shape, "f4", creation)[:] = VALUES
    assert_reads("a.h5", VALUES)


@pytest.mark.parametrize("filters", [[], ["deflate"]])
@pytest.mark.parametrize("fill", [0, 7])
def test_holes(filters, fill):
    creation = properties((4, 4), filters)
    if fill:
        creation.set_fill_value(np.array(fill, ">f4"))
    else:
        creation.set_fill_time(h5py.h5d.FILL_TIME_NEVER)
    expected = np.full((10, 10), fill)
    with h5py.File("a.h5", "w") as file:
        create(file, expected.shape, ">f4", creation)[4:8, :4] = expected[4:8, :4] = 3
    assert_reads("a.h5", expected)
    assert_reads("a.h5[1::2, 3:]", expected[1::2, 3:])


def zstd_frame(content):
    """One raw block in a single segment with a 4-byte size (RFC 8878, section 3.1.1)."""
    header = struct.pack("<IBI", 0xFD2FB528, 0xA0, len(content))
    return header + (len(content) << 3 | 1).to_bytes(3, "little") + content


def save_chunk(chunk, filter_id):
    """As the one chunk of eight float64 values."""
    creation = properties((8,), [])
    creation.set_filter(filter_id, h5py.h5z.FLAG_OPTIONAL, (1,))
    with h5py.File("a.h5", "w") as file:
        create(file, (8,), "f8", creation).id.write_direct_chunk((0,), chunk)
        layout = h5py.VirtualLayout((8,), "f8")
        layout[:] = h5py.VirtualSource(".", "x", (8,))
        file.create_virtual_dataset("virtual", layout)


def test_zstd_needs_no_plugin():
    x = np.arange(8.0)
    save_chunk(zstd_frame(x.tobytes()), ZSTD)
    for name in ("x", "virtual"):
        assert_reads(f"a.h5:/{name}", x, env={**os.environ, "HDF5_PLUGIN_PATH": os.getcwd()})
    assert listed("a.h5")["/x"]["filters"] == ["zstd"]


@pytest.mark.parametrize("shuffle", [False, True])
def test_lzf_needs_no_plugin(shuffle):
    """Its rows have short matches, long runs, distant repeats, and nothing to compress."""
    rng = np.random.default_rng(5)
    rows = [rng.integers(0, 9, 4000), np.ones(4000), np.tile(rng.random(1000), 4), rng.random(4000)]
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", data=rows, chunks=(1, 4000), compression="lzf", shuffle=shuffle)
    assert_reads("a.h5", np.array(rows), env={**os.environ, "HDF5_PLUGIN_PATH": os.getcwd()})


@pytest.mark.parametrize(
    ("chunk", "filter_id", "cause"),
    [
        (zlib.compress(bytes(56)), 1, "56 bytes, not 64"),
        (zlib.compress(bytes(72)), 1, "too long"),
        (zlib.compress(bytes(64))[:-1] + b"?", 1, "checksum"),
        (zlib.compress(bytes(64))[:-6], 1, "invalid"),
        (bytes(10_000), 1, "claims 10000 bytes"),
        (bytes(72), 2, "72 bytes, not 64"),
        (bytes(64) + b"sum?", 3, "checksum"),
        (b"x", 3, "too short"),
        (zstd_frame(bytes(56)), ZSTD, "56 bytes, not 64"),
        (zstd_frame(bytes(64))[:-1], ZSTD, "zstd data is invalid"),
        (b"\x01ab", LZF, "2 bytes, not 64"),
        (b"\x02ab", LZF, "lzf data is cut short"),
        (b"\x00a\xe0\x01", LZF, "lzf data is cut short"),
        (b"\x00a\x20\x01", LZF, "lzf data is invalid"),
        (b"\x00a\xe0\x37\x00", LZF, "lzf data is too long"),
        (b"\x00a\xe0\x36\x00\x00b", LZF, "lzf data is too long"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_damaged_chunks(chunk, filter_id, cause):
    save_chunk(chunk, filter_id)
    assert_refused(["j0", "a.h5:/x", "-o", "y.npy"], "a.h5:/x", "chunk at (0,) is damaged", cause)


@pytest.mark.parametrize("compression", [None, "gzip"])
def test_a_damaged_index_is_not_a_hole(compression):
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", data=np.ones(40), chunks=(8,), compression=compression)
    overwrite_bytes("a.h5", Path("a.h5").read_bytes().index(b"TREE\1"), b"GONE")
    assert_refused(["j0", "a.h5"], "cannot read the dataset")


@pytest.mark.parametrize("name", ["x", "virtual"])
def test_a_missing_filter_is_named(name):
    save_chunk(bytes(9), 400)
    assert_refused(["j0", f"a.h5:/{name}"], "filter 400", "HDF5_PLUGIN_PATH")


@pytest.mark.parametrize(
    "storage",
    [
        {"compression": "szip"},
        {"compression": 32001, "compression_opts": (0, 0, 0, 0, 5, 1, 0)},
        {"compression": 32004},
        {"compression": 32008, "compression_opts": (0, 2)},
    ],
    ids=["szip", "blosc", "lz4", "bitshuffle"],
)
def test_filters_of_plugins(storage):
    values = VALUES // 90
    with h5py.File("a.h5", "w") as file:
        dataset = file.create_dataset("x", data=values, chunks=(8, 8, 16), **storage)
        assert dataset.id.get_chunk_info(0).filter_mask == 0
    assert_reads("a.h5[1:, ::2]", values[1:, ::2], "--memory", "64K")


def test_a_plugin_does_not_make_subnormals_vanish():
    np.save("tiny.npy", np.full(8, 1e-310))
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", data=np.ones(8), compression=32008, compression_opts=(0, 2))
    assert ndfn("eval", "a*b", "a=a.h5", "b=tiny.npy").split() == [b"1e-310"] * 8


def bytes_read_by(*arguments):
    with subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.DEVNULL) as process:
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        counters = Path(f"/proc/{process.pid}/io").read_text().split()
    assert process.returncode == 0
    return int(counters[counters.index("rchar:") + 1])


@pytest.mark.parametrize(
    ("chunks", "formula"),
    [((32, 256, 256), "x+p x=a.h5:/x p=a.h5:/planes"), ((4, 256, 256), "x x=a.h5:/x[1:]")],
    ids=["one 8 MiB chunk beside planes", "a slice off the grid"],
)
def test_each_chunk_is_decoded_once(chunks, formula):
    """A chunk is read from the file whenever it is decoded, and this noise does not compress."""
    x = np.random.default_rng(1).integers(0, 2**32, (32, 256, 256), "u4")
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", data=x, chunks=chunks, compression=0)
        file.create_dataset("planes", x.shape, "u1", chunks=(1, 256, 256), compression=1)
    read = bytes_read_by("eval", *formula.split(), "-o", "-", "--threads", "2")
    assert x.nbytes < read - bytes_read_by("--version") < 1.1 * x.nbytes
