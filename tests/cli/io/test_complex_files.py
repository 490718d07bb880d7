"""Complex arrays as NumPy, h5py and MATLAB store them."""

import h5py
import numpy as np
import pytest

from support import assert_refused, assert_same_bits, ndfn, result, save_h5
from support.reading import listed

RNG = np.random.default_rng(19)
Z = RNG.normal(size=(40, 33)) + 1j * RNG.normal(size=(40, 33))
Z[0, :3] = [complex(-0.0, np.inf), complex(np.nan, -0.0), 5e-324j]
TYPES = ["<c8", ">c8", "<c16", ">c16"]
SLICES = {"": np.s_[:], "[3:38:4, ::-2]": np.s_[3:38:4, ::-2], "[7]": np.s_[7]}


def assert_read(operand, stored):
    native = stored.astype(stored.dtype.newbyteorder("="))
    for text, part in SLICES.items():
        assert_same_bits(result("eval", "z", f"z={operand}{text}"), native[part])


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize("order", ["C", "F"])
def test_numpy_files(dtype, order):
    z = np.asarray(Z, dtype, order)
    np.save("z.npy", z)
    np.savez("plain.npz", z=z)
    np.savez_compressed("small.npz", z=z)
    for operand in ("z.npy", "plain.npz:z", "small.npz:z"):
        assert_read(operand, z)
    assert_same_bits(result("eval", "y", "y=z.npy['imag']"), z.imag.astype(f"f{z.itemsize // 2}"))


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(
    "storage",
    [
        {},
        {"chunks": (7, 5)},
        {"chunks": (16, 9), "compression": "gzip", "shuffle": True, "fletcher32": True},
        {"chunks": (16, 9), "compression": "lzf"},
    ],
)
def test_h5py_files(dtype, storage):
    z = Z.astype(dtype)
    with h5py.File("z.h5", "w") as file:
        file.create_dataset("z", data=z, **storage).attrs["index"] = z[1, 1]
    assert_read("z.h5:/z", z)
    assert result("eval", "m", "m=z.h5:/z@index") == z[1, 1]
    assert listed("z.h5")["/z"]["dtype"] == z.dtype.name


@pytest.mark.skipif(h5py.version.hdf5_version_tuple < (2,), reason="it needs HDF5 2")
@pytest.mark.parametrize("name", ["F32LE", "F32BE", "F64LE", "F64BE"])
@pytest.mark.parametrize("is_compressed", [False, True])
def test_the_complex_type_of_hdf5_2(name, is_compressed):
    stored = getattr(h5py.h5t, f"COMPLEX_IEEE_{name}")
    z = Z.astype(stored.dtype)
    space = h5py.h5s.create_simple(z.shape)
    properties = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    if is_compressed:
        properties.set_chunk((7, 5))
        properties.set_deflate(1)
    with h5py.File("z.h5", "w", libver="latest") as file:
        dataset = h5py.h5d.create(file.id, b"z", stored, space, properties)
        dataset.write(space, space, z, stored)
        h5py.h5a.create(dataset, b"row", stored, h5py.h5s.create_simple((33,))).write(z[1], stored)
    assert_read("z.h5:/z", z)
    assert (result("eval", "a", "a=z.h5:/z@row") == z[1]).all()
    assert (result("eval", "y", "y=z.h5:/z['i'][1]") == z[1].imag).all()


@pytest.mark.parametrize("dtype", ["c8", "c16"])
@pytest.mark.parametrize(
    "options",
    [
        "y.npy",
        "y.npy --order F",
        "y.npz --compress gzip",
        "y.h5",
        "y.h5 --compress gzip --chunks 9,8 --checksum",
    ],
)
def test_results(dtype, options):
    np.save("z.npy", Z)
    path, *others = options.split()
    ndfn("conj", "z.npy", "--dtype", dtype, "-o", path, *others)
    if path == "y.h5":
        with h5py.File(path) as file:
            found = file["result"][...]
    else:
        found = np.load(path) if path == "y.npy" else np.load(path)["result"]
    assert_same_bits(found, Z.conj().astype(dtype))


@pytest.mark.parametrize("part", ["<f4", ">f8"])
def test_matlab_files(part):
    pairs = np.array([[(1, -2), (3, 4)]], [("real", part), ("imag", part)])
    with h5py.File("z.mat", "w", userblock_size=512) as file:
        file.create_dataset("z", data=pairs).attrs["MATLAB_class"] = np.bytes_("double")
    assert result("eval", "z", "z=z.mat:/z").tolist() == [[1 - 2j, 3 + 4j]]


def test_pairs_of_integers_are_joined_by_a_formula():
    save_h5("iq.h5", z=np.array([(1, -2)], [("real", "i2"), ("imag", "i2")]))
    assert_refused(["abs", "iq.h5"], "['real'], ['imag']")
    assert result("complex", "iq.h5['real']", "iq.h5['imag']") == 1 - 2j


def test_a_complex_field_of_a_record():
    table = np.zeros(5, [("id", "i2"), ("z", ">c16")])
    table["z"] = Z[1, :5]
    np.save("t.npy", table)
    save_h5("t.h5", t=table)
    for operand in ("t.npy['z']", "t.h5:/t['z']"):
        assert_same_bits(result("eval", "z", f"z={operand}"), Z[1, :5])


def test_long_double_parts_are_rounded():
    np.save("z.npy", Z[1].astype(np.clongdouble))
    assert_same_bits(result("eval", "z", "z=z.npy"), Z[1])


def test_netcdf_has_no_complex_type():
    assert_refused(["exp", "1j", "-o", "y.nc"], "complex", "real()")


def test_a_complex_attribute_of_coordinates_stays_out_of_netcdf():
    with h5py.File("in.h5", "w") as file:
        file.create_dataset("t", data=[1.0, 2]).make_scale("t")
        file["t"].attrs["gain"] = 1 + 2j
        file.create_dataset("v", data=[3.0, 4]).dims[0].attach_scale(file["t"])
    for name, expected in (("out.h5", 1 + 2j), ("out.nc", None)):
        ndfn("exp", "in.h5:/v", "-o", name)
        with h5py.File(name) as file:
            assert file["t"].attrs.get("gain") == expected
