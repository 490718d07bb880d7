import json
import os
import threading
from pathlib import Path

import h5py
import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support import assert_refused, ndfn, npy_bytes, read_through, result, save_h5

CODES = ["b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]


def extremes(code):
    dtype = np.dtype(code)
    if dtype.kind == "f":
        info = np.finfo(dtype)
        values = [info.min, info.max, info.smallest_subnormal, -0.0, np.inf, 1.5]
    elif dtype.kind == "b":
        values = [0, 1, 1, 0, 0, 1]
    else:
        info = np.iinfo(dtype)
        values = [info.min, info.max - (2047 if info.bits == 64 else 0), 0, 1, 2, 100]
    return np.array(values, dtype).reshape(2, 3)


@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("code", CODES)
def test_every_type_is_read(code, byte_order):
    values = extremes(code).astype(byte_order + code)
    np.save("a.npy", np.asfortranarray(values))
    with h5py.File("a.h5", "w") as file:
        file["plain"] = values
        file.create_dataset("packed", data=values, chunks=(1, 2), compression="gzip", shuffle=True)
    for operand in ("a.npy", "a.h5:/plain", "a.h5:packed"):
        assert_array_equal(read_through(operand, (2, 3)), values.astype(float))


@pytest.mark.parametrize("code", CODES)
def test_every_type_is_written(code):
    values = extremes(code)
    np.save("a.npy", values)
    for output in ("y.npy", "y.h5"):
        ndfn("j0", "a.npy", "--where", 0, "--fill", "a.npy", "--dtype", code, "-o", output)
    assert Path("y.npy").stat().st_size == Path("a.npy").stat().st_size
    with h5py.File("y.h5") as file:
        for written in (np.load("y.npy"), file["result"][:]):
            assert (written.dtype, written.tobytes()) == (values.dtype, values.tobytes())


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_npy_versions(version):
    with open("a.npy", "wb") as file:
        np.lib.format.write_array(file, np.arange(4.0), version)
    assert_array_equal(read_through("a.npy", 4), np.arange(4))


def write_npy(header, data=b""):
    Path("a.npy").write_bytes(b"\x93NUMPY\2\0" + len(header).to_bytes(4, "little") + header + data)


@pytest.mark.parametrize(
    "header",
    [
        b'{"shape":(2L,),"fortran_order":False,"descr":"<f8"}',
        b"{u'descr': u'=f8', u'fortran_order': True, u'shape': (2,), }   \r\n",
        b"\t{ 'descr' : 'f8' ,\n 'shape' : ( 2 , ) , 'fortran_order' : False }",
    ],
)
def test_npy_headers_of_other_writers(header):
    write_npy(header, np.array([3.0, 4.0]).tobytes())
    assert_array_equal(read_through("a.npy", 2), [3, 4])


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        (b"(-1,)", "negative"),
        (b"(4611686018427387904, 4)", "overflows"),
        (b"(" + b"1," * 33 + b")", "rank"),
        (b"(" * 100_000, "nesting"),
        (b"(), 'more': 1", "keys"),
        (b"()" + b" " * 2**20, "1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_npy_headers(shape, cause):
    write_npy(b"{'descr': '<f8', 'fortran_order': False, 'shape': " + shape + b"}", bytes(8))
    assert_refused(["j0", "a.npy"], "a.npy", cause)


def test_hdf5_layouts():
    values = np.arange(600.0).reshape(20, 30)
    with h5py.File("a.h5", "w", userblock_size=512) as file:
        file["group/contiguous"] = values
        compact = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
        compact.set_layout(h5py.h5d.COMPACT)
        file.create_dataset("compact", data=values, dcpl=compact)
        file.create_dataset("chunked", data=values, chunks=(7, 11))
        file.create_dataset("checked", data=values, compression="gzip", fletcher32=True)
        file.create_dataset("scaled", data=values.astype("i4"), scaleoffset=0)
        file.create_dataset("unwritten", values.shape, "f4", fillvalue=7)
        file["soft"] = h5py.SoftLink("/chunked")
        file["external"] = h5py.ExternalLink("b.h5", "/x")
    save_h5("b.h5", x=values)
    for name in ("group/contiguous", "compact", "chunked", "checked", "scaled", "soft", "external"):
        assert_array_equal(
            read_through(f"a.h5:/{name}", values.shape, "--memory", "2K", "-q"), values
        )
    assert_array_equal(read_through("a.h5:/unwritten", values.shape), 7)
    assert_array_equal(read_through("b.h5", values.shape), values)


@pytest.mark.parametrize("shape", [(), (0,), (3, 0, 2), (1,) * 32])
def test_scalars_and_empty_arrays(shape):
    np.save("x.npy", np.zeros(shape, np.float32))
    save_h5("x.h5", x=np.zeros(shape, np.float32))
    ndfn("j0", "x.npy", "-o", "y.h5")
    with h5py.File("y.h5") as file:
        assert tuple(file["result"].attrs["ndfn_shape"]) == shape
        for y in (file["result"][()], result("j0", "x.h5")):
            assert (y.shape, y.dtype) == (shape, np.float32)
            assert np.all(y == 1)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("index", ["", "[::-1, 1::2]"])
def test_pipes(order, index):
    x = np.asarray(np.random.default_rng(1).uniform(1, 9, (700, 400)), order=order)
    expected = eval(f"x{index}")
    piped = read_through("-" + index, expected.shape, "--memory", "300K", input=npy_bytes(x))
    assert_array_equal(piped, expected)


def test_thousands_of_small_chunks():
    values = np.arange(9000.0).reshape(1500, 6)
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", data=values, chunks=(2, 4))
    assert_array_equal(read_through("a.h5", values.shape), values)
    assert_array_equal(read_through("a.h5[1::3, ::-1]", (500, 6)), values[1::3, ::-1])


def test_standard_input_is_left_after_the_array():
    Path("two").write_bytes(npy_bytes(np.zeros(2)) + npy_bytes(np.zeros(3)))
    with open("two", "rb") as file:
        assert [ndfn("j0", "-", input=None, stdin=file) for _ in range(2)] == [b"1 1\n", b"1 1 1\n"]


def test_a_named_pipe():
    os.mkfifo("pipe")
    writer = threading.Thread(target=Path("pipe").write_bytes, args=[npy_bytes(np.zeros(3))])
    writer.start()
    assert_array_equal(result("j0", "pipe"), [1, 1, 1])
    writer.join()


def test_names_with_special_characters():
    np.save("a:b [0]@=é.npy", np.arange(3.0))
    np.save("3.npy", np.arange(3.0))
    os.rename("3.npy", "3")
    save_h5("run:1.h5", **{"a@b[1] é": np.arange(3.0)})
    for operand in ("a:b [0]@=é.npy[::-1]", "./3[::-1]", r"run:1.h5:/a\@b\[1] é[::-1]"):
        assert_array_equal(read_through(operand, 3), [2, 1, 0])
    ndfn("j0", 0, "-o", "out:1.h5:/g.h5:x/é")
    with h5py.File("out:1.h5") as file:
        assert file["g.h5:x/é"][()] == 1


def test_result_metadata_and_repeatable_bytes():
    np.save("x.npy", np.ones((4, 8), np.float32))
    report = json.loads(ndfn("yn", 3, "x.npy", "-o", "a.h5:/g/y", "--json", "--threads", 3))
    assert report["outputs"] == [
        {
            "path": "a.h5",
            "name": "/g/y",
            "dtype": "float32",
            "shape": [4, 8],
            "strides": [32, 4],
            "order": "C",
        }
    ]
    assert (report["device"], report["threads"], report["counts"]["elements"]) == ("cpu", 3, 32)
    with h5py.File("a.h5") as file:
        assert {key: np.asarray(value).tolist() for key, value in file["g/y"].attrs.items()} == {
            "ndfn_shape": [4, 8],
            "ndfn_strides": [32, 4],
            "ndfn_order": "C",
            "ndfn_formula": "yn(n, x)",
            "ndfn_inputs": ["n=3", "x=x.npy"],
            "ndfn_version": ndfn("--version").split()[1].decode(),
        }
        assert {h5py.h5g.get_objinfo(file[name].id).mtime for name in ("/", "g", "g/y")} == {0}
    ndfn("yn", 3, "x.npy", "-o", "b.h5:/g/y")
    assert Path("a.h5").read_bytes() == Path("b.h5").read_bytes()


def test_info():
    np.save("a.npy", np.zeros((2, 3), ">i2", order="F"))
    with h5py.File("a.h5", "w") as file:
        x = file.create_dataset("g/x", (4, 6), "f4", chunks=(2, 3), compression="gzip")
        x.attrs.update({"units": 'm"\x1b[2J', "range": [0.5, np.inf], "count": 3})
        file["time"] = np.arange(4)
        file["time"].make_scale()
        x.dims[0].attach_scale(file["time"])
        file["text\x1b"] = "words"
    plain, chunked, text, _ = json.loads(ndfn("info", "a.npy", "a.h5", "--json"))["arrays"]
    assert (plain["dtype"], plain["strides"], plain["order"]) == ("int16", [2, 4], "F")
    assert (chunked["name"], chunked["shape"], chunked["chunks"]) == ("/g/x", [4, 6], [2, 3])
    assert (chunked["filters"], chunked["dimensions"]) == (["gzip"], ["time", ""])
    assert chunked["attributes"] == {"units": 'm"\x1b[2J', "range": [0.5, "inf"], "count": 3}
    assert (text["name"], text["dtype"]) == ("/text\x1b", "string")
    listing = ndfn("info", "a.h5")
    assert b"a.h5:/g/x  float32  shape (4, 6)  strides (24, 4)  order C" in listing
    assert b"\x1b" not in listing
