import os
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, npy_bytes, save_h5
from support.reading import assert_reads, listed

HIT = np.dtype([("flag", "?"), ("position", ">f4", (2, 3))])
EVENT = np.dtype(
    {
        "names": ["id", "label", "energy", "hits", "it's [é]", "wide"],
        "formats": [">i2", "S3", "<f8", (HIT, (2,)), "u1", "g"],
        "offsets": [0, 2, 7, 17, 70, 80],
        "itemsize": 101,
    }
)
SUBSCRIPTS = [
    "['energy']",
    '[ "id" ][::-2, 1]',
    "[1:, None]['wide']",
    """["it's [é]"]""",
    "['hits']['flag']",
    "['hits']['position']",
    "[..., 2]['hits'][..., ::-1]['position'][..., 1, ::2]",
]


def events():
    rng = np.random.default_rng(2)
    x = np.zeros((5, 4), EVENT)
    for values in (x["id"], x["energy"], x["it's [é]"], x["wide"], x["hits"]["position"]):
        values[...] = rng.uniform(0, 200, values.shape)
    x["hits"]["flag"] = rng.integers(0, 2, (5, 4, 2))
    return x


@pytest.mark.parametrize(
    "operand", ["c.npy", "f.npy", "-", "a.npz:f", "a.h5:/plain", "a.h5:/gzip", "a.h5:/lzf"]
)
def test_fields(operand):
    x = events()
    np.save("c.npy", x)
    np.save("f.npy", np.asfortranarray(x))
    np.savez_compressed("a.npz", f=np.asfortranarray(x))
    with h5py.File("a.h5", "w") as file:
        file["plain"] = x
        for name in ("gzip", "lzf"):
            file.create_dataset(name, data=x, chunks=(2, 3), compression=name, shuffle=True)
    for subscripts in SUBSCRIPTS:
        expected = eval("x" + subscripts)
        assert_reads(operand + subscripts, expected, "--memory", "1K", "-q", input=npy_bytes(x))


@pytest.mark.parametrize("storage", [{}, {"chunks": (2, 3), "compression": "gzip"}])
def test_fields_beside_text_of_varying_length(storage):
    x = np.zeros((5, 4), [("name", h5py.string_dtype()), ("energy", ">f8"), ("hits", HIT, (2,))])
    x["name"], x["energy"], x["hits"] = "some words", events()["energy"], events()["hits"]
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", data=x, **storage)
    for subscripts in ("['energy']", "[1:]['hits']['position'][..., 1]"):
        assert_reads("a.h5" + subscripts, eval("x" + subscripts))
    assert_refused(["j0", "a.h5['name']"], "text")


@pytest.mark.filterwarnings("ignore:Stored array in format 3.0")
def test_titles_and_names_in_any_script():
    x = np.zeros(3, [("when", "M8[s]"), ("who", "U2"), (("Mass", "m"), "f4"), ("λ\t\x01", "i8")])
    x["m"], x["λ\t\x01"] = [1, 2, 3], [4, 5, 6]
    np.save("a.npy", x)
    for name in ("m", "Mass", "λ\t\x01"):
        assert_reads(f"a.npy['{name}']", x[name])
    assert listed("a.npy")[None]["fields"] == list(x.dtype.names)


@pytest.mark.parametrize("storage", [{}, {"chunks": (2,), "compression": "gzip"}])
def test_array_typed_elements(storage):
    x = np.arange(30).reshape(5, 2, 3)
    with h5py.File("a.h5", "w") as file:
        file.create_dataset("x", (5,), np.dtype((">i2", (2, 3))), **storage)[...] = x
    assert_reads("a.h5", x)
    assert_reads("a.h5[::2, 1, ::-2]", x[::2, 1, ::-2])
    assert listed("a.h5")["/x"]["shape"] == [5, 2, 3]


def peak_bytes(*arguments):
    _, status, usage = os.wait4(os.posix_spawn(PROGRAM, [PROGRAM, *arguments], os.environ), 0)
    assert status == 0
    return usage.ru_maxrss * 1024


def test_wide_records_take_little_memory():
    wide = np.dtype([("x", "f4"), ("frame", "u1", (512, 1024))])
    x = np.lib.format.open_memmap("a.npy", "w+", wide, (1000,))
    x["x"][-1] = 3
    peak = peak_bytes("eval", "x", "x=a.npy['x']", "-o", "y.npy")
    assert peak - peak_bytes("j0", "0") < x.nbytes / 10
    assert np.load("y.npy").tolist() == [0] * 999 + [3]
    assert_reads("a.npy['frame'][-2:, ::100, 5]", np.zeros((2, 6)))


@pytest.mark.parametrize("byte_order", "<>")
def test_long_double_is_rounded(byte_order):
    x = np.array(["0.1", "-1e4000", "1e-320", "nan"], "g") / 3
    x = x.astype(x.dtype.newbyteorder(byte_order))
    np.save("a.npy", x)
    save_h5("a.h5", x=x)
    with np.errstate(over="ignore"):
        for operand in ("a.npy", "a.h5"):
            assert_reads(operand, x.astype(float))


@pytest.mark.parametrize(("mark", "order"), [("<", h5py.h5t.ORDER_LE), (">", h5py.h5t.ORDER_BE)])
def test_bfloat16(mark, order):
    bits = np.arange(2**16, dtype="u4")
    stored = h5py.h5t.IEEE_F32LE.copy()
    stored.set_fields(15, 7, 8, 0, 7)
    stored.set_size(2)
    stored.set_order(order)
    with h5py.File("a.h5", "w") as file:
        dataset = h5py.h5d.create(file.id, b"x", stored, h5py.h5s.create_simple(bits.shape))
        dataset.write(h5py.h5s.ALL, h5py.h5s.ALL, bits.astype(mark + "u2"), stored)
    with np.errstate(invalid="ignore"):
        assert_reads("a.h5", (bits << 16).view("f4"))
    assert listed("a.h5")["/x"]["dtype"] == "bfloat16"


def test_enums_bit_fields_and_odd_integers():
    x = np.array([0, 200, 1])
    odd = h5py.h5t.STD_I32BE.copy()
    odd.set_precision(19)
    odd.set_offset(3)
    record = h5py.h5t.create(h5py.h5t.COMPOUND, 9)
    record.insert(b"n", 5, odd)
    with h5py.File("a.h5", "w") as file:
        file["enum"] = x.astype(h5py.enum_dtype({"a": 0, "b": 1, "c": 200}, ">i2"))
        space = h5py.h5s.create_simple(x.shape)
        bits = h5py.h5d.create(file.id, b"bits", h5py.h5t.STD_B8LE, space)
        bits.write(space, space, x.astype("u1"), h5py.h5t.STD_B8LE)
        h5py.h5d.create(file.id, b"odd", record, space).write(space, space, x.view([("n", "i8")]))
    for name in ("enum", "bits", "odd['n']"):
        assert_reads(f"a.h5:/{name}", x)


def test_the_parts_of_complex_numbers_are_fields():
    z = np.array([1 + 2j, 3 - 4j], ">c8")
    np.save("a.npy", z)
    save_h5("a.h5", z=z)
    for operand, part in (("a.npy", "['imag']"), ("a.h5", "['i']")):
        assert_reads(operand + part, z.imag)


@pytest.mark.parametrize(
    ("operand", "words"),
    [
        ("a.npy", r"records|['id'], ['label']|['it\'s [é]']"),
        ("a.h5", "/x|records|['energy']"),
        ("a.h5:/x['hits']", "records|['flag'], ['position']"),
        ("a.npy['mass']", "no field 'mass'|['energy']"),
        ("a.npy['label']", "text"),
        ("a.npy['id']['id']", "no field 'id'|plain int16"),
        ("a.npy[0, 0, 0]['hits']['flag']", "too many|(5, 4)"),
        ("a.npy[energy]", "quotes"),
        ("a.npy['energy]", "closing quote"),
        ("a.npy['id', 'energy']", "']' must follow"),
        ("arange(3)['x']", "fields"),
        ("objects.npy['x']", "pickled"),
        ("cut.npy['id']", "cut short"),
    ],
)
def test_refusals(operand, words):
    np.save("a.npy", events())
    save_h5("a.h5", x=events())
    np.save("objects.npy", np.zeros(2, [("x", "f8"), ("o", "O")]))
    Path("cut.npy").write_bytes(Path("a.npy").read_bytes()[:-1])
    assert_refused(["j0", operand], *words.split("|"))
