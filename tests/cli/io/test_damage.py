"""Damage to an HDF5 file is an error, with any version of HDF5."""

import os
import resource
import signal
import struct
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, npy_bytes
from support.reading import assert_reads, listed, overwrite_bytes

X = np.arange(1, 601, dtype="<f4").reshape(20, 30)
# The messages that describe these types, and the heads of a leaf and of a root of the chunk index.
FLOAT32 = bytes.fromhex("11201f00 04000000 0000 2000 17 08 00 17 7f000000")
INT32 = bytes.fromhex("10080000 04000000 0000 2000")
LEAF, ROOT = b"TREE\1\0", b"TREE\1\1"


@pytest.fixture(autouse=True)
def without_leak_checks(monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0")  # HDF5 leaks what it fails to decode.


def new_file(**options):
    """In the oldest format, which has no checksums."""
    return h5py.File("a.h5", "w", libver=("earliest", "v110"), **options)


def save(values=X, **storage):
    with new_file() as file:
        file.create_dataset("x", data=values, **storage)


def flip(marker, offset, bit):
    """A bit of the byte that lies so far after the start of the first marker."""
    content = Path("a.h5").read_bytes()
    at = content.index(marker) + offset
    overwrite_bytes("a.h5", at, bytes([content[at] ^ bit]))


def assert_damaged(operand="a.h5:x"):
    for line in (["stats", operand], ["j0", operand, "-o", "y.h5"]):
        assert_refused(line, operand, timeout=60)


@pytest.mark.parametrize("storage", [{}, {"compression": "gzip"}, {"compression": "szip"}])
@pytest.mark.parametrize(
    ("offset", "bit"),
    [(5, 1), (72, 4), (80, 1), (81, 64), (88, 4), (39, 128), (24 + 12 * 40 + 8, 20)],
    ids=["level", "off the grid", "column", "far", "byte", "first key", "last key"],
)
def test_a_key_of_the_chunk_index(storage, offset, bit):
    """A leaf has 24 bytes, and then 40 for each chunk: its size, mask, key and address."""
    save(chunks=(5, 10), **storage)
    flip(LEAF, offset, bit)
    assert_damaged()


def test_the_size_of_an_unfiltered_chunk():
    save(chunks=(5, 10))
    flip(LEAF, 24, 128)
    assert_damaged()


@pytest.mark.parametrize("track_order", [False, True], ids=["header 1", "header 2"])
def test_an_upper_level_of_the_index(track_order):
    with new_file(userblock_size=512) as file:
        file.create_dataset("x", data=X.ravel(), chunks=(2,), track_order=track_order)
    assert_reads("a.h5:x", X.ravel())
    flip(ROOT, 24 + 32 + 8, 8)
    assert_damaged()


def test_a_slice_is_read_past_damage_elsewhere():
    save(X.ravel(), chunks=(2,))
    flip(struct.pack("<IIQQ", 8, 0, 590, 0), 8, 1)
    assert_reads("a.h5:x[:100]", X.ravel()[:100])
    assert_damaged("a.h5:x[589:592]")


@pytest.mark.parametrize("rank", [1, 3])
def test_an_index_that_grew_and_shrank_is_sound(rank):
    rng = np.random.default_rng(rank)
    longest = {1: 9000, 3: 30}[rank]
    with new_file() as file:
        x = file.create_dataset("x", (1,) * rank, "i2", chunks=(2,) * rank, maxshape=(None,) * rank)
        for turn in range(6):
            x.resize(rng.integers(longest // 3, longest, rank))
            for position in rng.integers(0, x.shape, (0 if turn == 5 else 1500, rank)):
                x[tuple(position)] = turn + 1
        expected = x[...]
    assert_reads("a.h5:x", expected)


@pytest.mark.parametrize("chunks", [None, (5, 10)])
@pytest.mark.parametrize(
    ("dtype", "marker", "offset", "bit"),
    [
        ("<f4", FLOAT32, 2, 4),  # the sign within the exponent
        ("<f4", FLOAT32, 4, 1),  # five bytes
        ("<f4", FLOAT32, 6, 16),  # a million bytes
        ("<f4", FLOAT32, 12, 128),  # the exponent beyond the end
        ("<f4", FLOAT32, 13, 8),  # no exponent
        ("<f4", FLOAT32, 14, 2),  # the mantissa within the exponent
        ("<f4", FLOAT32, 18, 32),  # the bias
        ("<i4", INT32, 8, 4),  # the offset
        ("<i4", INT32, 10, 32),  # no precision
        ("<i4", struct.pack("<4Q", 20, 30, 20, 30), 1, 2),
        ("<i4", struct.pack("<4Q", 20, 30, 20, 30), 13, 1),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_the_type_or_the_shape(chunks, dtype, marker, offset, bit):
    save(X.astype(dtype), chunks=chunks)
    flip(marker, offset, bit)
    assert_damaged()


def save_with_n_bit(bits, version):
    packed = h5py.h5t.STD_I32LE.copy()
    packed.set_precision(bits)
    creation = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    creation.set_chunk((5, 10))
    creation.set_filter(h5py.h5z.FILTER_NBIT)
    with h5py.File("a.h5", "w", libver=(version, "v110")) as file:
        space = h5py.h5s.create_simple(X.shape)
        h5py.Dataset(h5py.h5d.create(file.id, b"x", packed, space, creation))[...] = X


def test_few_bits_in_a_word_are_no_damage():
    save_with_n_bit(11, "v108")
    assert_reads("a.h5:x", X)


def test_the_parameters_of_n_bit():
    save_with_n_bit(20, "earliest")
    assert_reads("a.h5:x", X)
    flip(struct.pack("<5I", 8, 0, 50, 1, 4), 4, 1)  # whether the numbers were left unpacked
    assert_damaged()


@pytest.mark.parametrize("bits", [0, 10, 32])
def test_scale_offset(bits):
    with new_file() as file:
        x = file.create_dataset("x", data=X.astype("i4"), chunks=(10, 30), scaleoffset=bits)
        start = x.id.get_chunk_info(0).byte_offset
    assert_reads("a.h5:x", X)
    for claimed in (31, 64) if bits < 32 else ():
        overwrite_bytes("a.h5", start, bytes([claimed]))
        assert_damaged()


def test_the_type_of_a_scale_factor():
    with new_file() as file:
        file.create_dataset("x", data=X.astype("i2")).attrs["scale_factor"] = np.float32(2)
    flip(FLOAT32, 14, 2)
    assert_damaged()
    assert_damaged("a.h5:x@scale_factor")


@pytest.mark.parametrize("version", ["earliest", "v110"])
def test_attributes_in_a_lost_part_of_the_header(version):
    with h5py.File("a.h5", "w", libver=(version, "v110")) as file:
        x = file.create_dataset("x", data=X)
        file["in the way"] = np.bytes_("of a longer header")
        x.attrs.update(history=np.bytes_(300 * "a"), notes=np.bytes_(300 * "b"))
        x.attrs.update(scale_factor=np.full(1, 2.0), comment=np.bytes_(300 * "c"))
    assert_reads("a.h5:x", 2 * X)
    # Under a checksum any bit will do. Otherwise this one spoils the length of the message.
    flip(b"comment", -13, 64)
    assert_damaged()
    assert_refused(["stats", "a.h5"])
    assert "unreadable" in listed("a.h5")["/x"]


def test_the_parts_of_an_attribute():
    with new_file() as file:
        file.create_dataset("x", data=X).attrs["scale_factor"] = 2.0
    flip(b"scale_factor", -2, 1)  # the length of its dataspace
    assert_damaged()


def test_a_chunk_that_claims_to_be_unfiltered():
    save(chunks=(5, 10), compression="szip")
    flip(LEAF, 28, 1)
    assert_damaged()


@pytest.mark.parametrize("holder", ["attribute", "labels", "virtual"])
@pytest.mark.parametrize(
    ("offset", "bit"),
    [(16, 64), (24, 32), (26, 64), (31, 128)],
    ids=["index", "size", "large size", "huge size"],
)
def test_the_first_object_of_the_heap(holder, offset, bit):
    with new_file() as file:
        if holder == "virtual":
            layout = h5py.VirtualLayout(X.shape, X.dtype)
            layout[...] = h5py.VirtualSource(file.create_dataset("source", data=X))
            file.create_virtual_dataset("x", layout)
        elif holder == "labels":
            file["names"] = np.array(["row"] * 20, h5py.string_dtype())
            file.create_dataset("x", data=X[:, 0]).dims[0].attach_scale(file["names"])
        else:
            file.create_dataset("x", data=X).attrs["units"] = "m"
    assert "unreadable" not in listed("a.h5")["/x"]
    flip(b"GCOL", offset, bit)
    assert_damaged()


def test_the_index_of_a_virtual_source():
    with new_file() as file:
        layout = h5py.VirtualLayout(X.shape, X.dtype)
        layout[...] = h5py.VirtualSource(file.create_dataset("source", data=X, chunks=(5, 10)))
        file.create_virtual_dataset("x", layout)
    flip(LEAF, 81, 64)
    assert_damaged()


@pytest.fixture(scope="module")
def crashing_plugins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugins")
    source = Path(__file__).parents[1] / "support/crashing_filter.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", folder / "libcrash.so", source], check=True)
    return folder


@pytest.mark.parametrize("crash", ["fault", "abort", "recursion"])
def test_a_crash_within_hdf5_is_an_error(crashing_plugins, crash):
    with new_file() as file:
        x = file.create_dataset(
            "x", (4, 1 << 16), "f8", chunks=(1, 1 << 16), compression=400, allow_unknown_filter=True
        )
        x.id.write_direct_chunk((3, 0), bytes(8))
    with h5py.File("old.h5", "w") as file:
        file["kept"] = X
    variables = os.environ | {"HDF5_PLUGIN_PATH": str(crashing_plugins), "CRASH": crash}
    for output in ("new.npy", "old.h5:y"):
        line = ["j0", "a.h5:x", "-o", output, "--threads", 4]
        assert_refused(line, "a.h5: the file is probably damaged", env=variables)


def test_any_other_crash_stays_one_and_leaves_nothing():
    with subprocess.Popen(
        [PROGRAM, "j0", "-", "-o", "y.h5", "-v"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
    ) as process:
        process.stdin.write(npy_bytes(X)[:-8])
        process.stdin.flush()
        assert any(b"tiles of" in line for line in process.stderr)
        process.send_signal(signal.SIGABRT)
        assert process.wait() == -signal.SIGABRT
    assert not list(Path().iterdir())
