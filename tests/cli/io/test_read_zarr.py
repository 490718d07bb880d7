"""Reading Zarr 2 and 3, from folders and archives."""

import json
import shutil
import zipfile
from pathlib import Path

import numcodecs
import numpy as np
import pytest
import xarray as xr
import zarr

from support import assert_refused, ndfn
from support.reading import assert_reads, listed, overwrite_bytes
from support.stores import (
    LITTLE,
    VERSIONS,
    codec,
    save_version_2,
    save_version_3,
    to_zarr,
    write_json,
)

CUBE = np.arange(7 * 9 * 5).reshape(7, 9, 5) * (np.arange(7) > 1)[:, None, None]
BIG = codec("bytes", endian="big")
CHECKED = [LITTLE, {"name": "crc32c"}]
CYCLE = codec("transpose", order=[1, 2, 0])


def sharded(inner, codecs=(LITTLE,), index=CHECKED, **options):
    return codec(
        "sharding_indexed", chunk_shape=inner, codecs=codecs, index_codecs=index, **options
    )


def assert_reads_with_slices(operand, values):
    assert_reads(operand, values)
    assert_reads(operand + "[::-3, 2:7, 1]", values[::-3, 2:7, 1])


@pytest.mark.parametrize(
    "code", ["?", "i1", "u1", "i2", ">u2", "i4", ">i8", "u8", "f2", ">f4", "f8", "c8", ">c16"]
)
def test_types(code):
    values = (CUBE % 100 * (1 + 2j if "c" in code else 1)).astype(code)
    assert_reads(save_version_2("2.zarr", values, (3, 4, 5)), values)
    assert_reads(
        save_version_3("3.zarr", values, (3, 4, 5), [BIG if ">" in code else LITTLE]), values
    )


@pytest.mark.parametrize(
    "codecs",
    [
        [LITTLE, codec("gzip")],
        [BIG, codec("zstd"), codec("crc32c")],
        [LITTLE, codec("blosc")],
        [LITTLE, codec("numcodecs.zlib")],
        [LITTLE, codec("numcodecs.lz4")],
        [CYCLE, LITTLE],
        [CYCLE, CYCLE, BIG],
        [sharded([2, 3, 2])],
        [sharded([2, 3, 2], [CYCLE, LITTLE, codec("zstd")], index_location="start")],
        [CYCLE, sharded([3, 2, 2], index=[BIG])],
    ],
)
def test_codecs_of_version_3(codecs):
    assert_reads_with_slices(save_version_3("a.zarr", CUBE * 0.5, (4, 6, 4), codecs), CUBE * 0.5)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "compressor",
    [
        numcodecs.Zlib(),
        numcodecs.GZip(),
        numcodecs.Zstd(),
        numcodecs.LZ4(),
        numcodecs.Blosc("lz4"),
        numcodecs.Blosc("zstd", shuffle=2),
    ],
    ids=str,
)
def test_compressors_of_version_2(compressor, order):
    operand = save_version_2(
        "a.zarr", CUBE, (3, 4, 2), compressor, order=order, dimension_separator="/"
    )
    assert_reads_with_slices(operand, CUBE)


@pytest.mark.parametrize(
    ("code", "filters"),
    [
        ("i4", [numcodecs.Delta("i4", "i2"), numcodecs.Shuffle(2)]),
        ("f4", [numcodecs.Delta("f4")]),
        ("f8", [numcodecs.FixedScaleOffset(3, 7, "f8", "i2"), numcodecs.Delta("i2")]),
        ("f4", [numcodecs.FixedScaleOffset(0.1, 3, "f4", "u2")]),
        ("f4", [numcodecs.BitRound(5)]),
        ("f8", [numcodecs.Quantize(2, "f8", "f4")]),
        ("f8", [numcodecs.AsType("f4", "f8"), numcodecs.CRC32()]),
        ("i2", [numcodecs.Adler32()]),
    ],
)
def test_filters_give_the_bits_that_zarr_python_gives(code, filters):
    operand = save_version_2(
        "a.zarr", (CUBE * 1.37).astype(code), (3, 4, 5), numcodecs.Zlib(), filters
    )
    assert_reads(operand, zarr.open_array("a.zarr/x", mode="r")[...])


def test_keys_of_version_3():
    for i, (name, separator, key) in enumerate([("default", ".", "c.{}"), ("v2", ".", "{}")]):
        keys = codec(name, separator=separator)
        assert_reads(
            save_version_3(f"{i}.zarr", CUBE, (4, 4, 4), key=key, chunk_key_encoding=keys), CUBE
        )


@pytest.mark.parametrize(
    ("code", "fill", "shown"),
    [
        ("f4", "NaN", "nan"),
        ("f8", float("-inf"), "-inf"),
        ("f4", "0x3fc00000", "1.5"),
        ("i8", -(2**63) + 1, str(-(2**63) + 1)),
        ("u8", 2**64 - 3, str(2**64 - 3)),
    ],
)
def test_an_absent_chunk_holds_the_fill_value(code, fill, shown):
    operand = save_version_3("a.zarr", np.array([0, 1], code), (1,), fill_value=fill)
    assert ndfn("show", operand).decode().split() == [shown, "1"]


def test_in_version_2_the_fill_is_missing_only_in_the_arrays_of_xarray():
    assert_reads(save_version_2("a.zarr", [0, 1], fill_value=0), [0, 1])
    names = {"_ARRAY_DIMENSIONS": ["y"]}
    assert_reads(save_version_2("b.zarr", [0, 1], fill_value=0, attributes=names), [np.nan, 1])


@pytest.mark.parametrize("version", VERSIONS)
def test_a_store_of_xarray(version):
    values = np.float32([[1.5, np.nan, 3], [4, 5, 6]])
    times = np.array(["2020-01-01", "2020-02-01"], "M8[ns]")
    data = xr.Dataset(
        {name: (("time", "site"), values) for name in ("plain", "packed", "filled")},
        {"time": times, "site": ["Oslo", "Malmö", "Bern"]},
    )
    packed = {"dtype": "i2", "scale_factor": 0.5, "_FillValue": -1}
    to_zarr(data, "a.zarr", version, encoding={"packed": packed, "filled": {"_FillValue": -9.0}})
    for name in data:
        assert_reads(f"a.zarr:/{name}", values)
        assert json.loads(ndfn("stats", f"a.zarr/{name}", "--json"))["missing"] == 1
    assert_reads("a.zarr:/packed[time=2020-02, site=Malmö]", 5)
    ndfn("eval", "plain + packed", "--from", "a.zarr", "-o", "b.nc:/v")
    with xr.open_dataset("b.nc") as written:
        xr.testing.assert_equal(written.v, 2 * data.plain)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("top", ["", "a.zarr/"])
def test_an_archive(method, top):
    save_version_3("a.zarr", CUBE, (4, 6, 4), [sharded([2, 3, 2])])
    with zipfile.ZipFile("a.zarr.zip", "w", method) as archive:
        for file in Path("a.zarr").rglob("*"):
            archive.write(file, top + str(file.relative_to("a.zarr")))
    assert_reads_with_slices("a.zarr.zip:/x", CUBE)
    assert list(listed("a.zarr.zip")) == ["/x"]
    assert_refused(["j0", 1, "-o", "a.zarr.zip:/y"], "folder")


def test_version_3_wins_over_version_2():
    save_version_2("a.zarr", [1, 2])
    assert_reads(save_version_3("a.zarr", [3, 4]), [3, 4])


def test_only_the_chunks_that_are_needed_are_read():
    operand = save_version_3("a.zarr", np.arange(1, 9), (4,), [sharded([1], CHECKED)])
    Path("a.zarr/x/c/1").write_text("damaged")
    overwrite_bytes("a.zarr/x/c/0", 0, b"?")
    assert_reads(operand + "[:3]", [1, 2, 3])
    assert_refused(["show", operand + "[3]"], "shard c/0 is damaged", "checksum")
    assert_refused(["show", operand + "[4]"], "shard c/1 is damaged", "index")


@pytest.mark.parametrize("name", ["gzip", "zstd", "blosc", "numcodecs.lz4", "crc32c", None])
def test_a_chunk_that_is_cut_short_or_of_another_size(name):
    codecs = [LITTLE, codec(name)] if name else [LITTLE]
    operand = save_version_3("a.zarr", np.arange(1, 99), codecs=codecs)
    chunk = Path("a.zarr/x/c/0")
    whole = chunk.read_bytes()
    for length in (0, 3, len(whole) // 2, len(whole) - 1):
        chunk.write_bytes(whole[:length])
        assert_refused(["stats", operand], "damaged")
    for count in (50, 200):
        save_version_3("other.zarr", np.arange(count), codecs=codecs)
        shutil.copy("other.zarr/x/c/0", chunk)
        assert_refused(["stats", operand], "damaged")


def test_an_index_that_leads_out_of_its_shard():
    operand = save_version_3("a.zarr", [1, 2], codecs=[sharded([1], index=[LITTLE])])
    overwrite_bytes("a.zarr/x/c/0", 16, np.uint64([2**64 - 4, 8]).tobytes())
    assert_refused(["show", operand], "beyond its end")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"codecs": [LITTLE, codec("zfp")]}, "codec 'zfp'"),
        ({"data_type": "float8_e4m3"}, "type 'float8_e4m3'"),
        ({"data_type": "string"}, "text"),
        ({"novelty": {}}, "extension 'novelty'"),
        ({"chunk_grid": codec("rectilinear")}, "rectilinear"),
        ({"chunk_grid": codec("regular", chunk_shape=[0])}, "chunk shape"),
        ({"chunk_grid": codec("regular", chunk_shape=[2**40])}, "limit of 2 GiB"),
        ({"shape": [-1]}, "shape"),
        ({"fill_value": 0.5}, "fill_value"),
        ({"codecs": [codec("transpose", order=[1]), LITTLE]}, "transpose"),
        ({"codecs": [sharded([3])]}, "do not divide"),
        ({"attributes": json.loads("[" * 70 + "]" * 70)}, "limit of 64 levels"),
        ({"attributes": {"a": " " * (17 << 20)}}, "limit of 16 MiB"),
    ],
)
def test_what_is_not_read_is_named(fields, words):
    operand = save_version_3("a.zarr", [1, 2])
    path = Path("a.zarr/x/zarr.json")
    write_json(path, json.loads(path.read_text()) | fields)
    assert_refused(["show", operand], words)
    assert words in listed("a.zarr")["/x"]["unreadable"]


def test_an_extension_that_need_not_be_understood():
    assert_reads(save_version_3("a.zarr", [1], novelty={"must_understand": False}), [1])


def test_no_name_leaves_the_store():
    save_version_3("secret.zarr", [7])
    outside = {"coordinates": "../secret.zarr/x"}
    operand = save_version_3(
        "a.zarr", [1], dimension_names=["../secret.zarr/x"], attributes=outside
    )
    assert_refused(["show", "a.zarr:/../secret.zarr/x"], "'..'")
    ndfn("abs", operand, "-o", "b.zarr:/v")
    assert list(listed("b.zarr")) == ["/v"] and sorted(Path().iterdir())[1].name == "b.zarr"
