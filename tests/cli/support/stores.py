"""Zarr stores. Version 3 is written and read here by its specification, since Debian's zarr-python
has only version 2."""

import gzip
import itertools
import json
from pathlib import Path

import numcodecs
import numpy as np
import pytest
import zarr

HAS_VERSION_3 = not zarr.__version__.startswith("2")
# For tests in which zarr-python or xarray is the other party.
VERSIONS = [2, pytest.param(3, marks=pytest.mark.skipif(not HAS_VERSION_3, reason="old zarr"))]
LITTLE = {"name": "bytes", "configuration": {"endian": "little"}}


def codec(name, **configuration):
    return {"name": name, "configuration": configuration}


def crc32c(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return (crc ^ 0xFFFFFFFF).to_bytes(4, "little")


def pieces(shape, chunks):
    counts = [-(-length // chunk) for length, chunk in zip(shape, chunks, strict=True)]
    for position in itertools.product(*map(range, counts)):
        yield (
            position,
            tuple(slice(i * n, i * n + n) for i, n in zip(position, chunks, strict=True)),
        )


def shard(values, chunk_shape, codecs, index_codecs, index_location="end"):
    """A chunk of zeros is left out."""
    parts = [values[part] for _, part in pieces(values.shape, chunk_shape)]
    index = np.full((len(parts), 2), 2**64 - 1, np.uint64)
    start = len(encoded(index, index_codecs)) if index_location == "start" else 0
    data = b""
    for i in reversed(range(len(parts))):
        if parts[i].any():
            stored = encoded(parts[i], codecs)
            index[i] = start + len(data), len(stored)
            data += stored
    return encoded(index, index_codecs) + data if start else data + encoded(index, index_codecs)


def encoded(data, codecs):
    for one in codecs:
        name, options = one["name"], one.get("configuration", {})
        if name == "transpose":
            data = data.transpose(options["order"])
        elif name == "bytes":
            data = data.astype(data.dtype.newbyteorder(options["endian"][0].upper())).tobytes()
        elif name == "sharding_indexed":
            data = shard(data, **options)
        elif name == "crc32c":
            data += crc32c(data)
        else:
            data = bytes(numcodecs.get_codec({"id": name.removeprefix("numcodecs.")}).encode(data))
    return data


def write_json(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(content))


def save_version_3(path, values, chunks=None, codecs=(LITTLE,), key="c/{}", **fields):
    """The array /x of a new store. Its chunks of zeros are left out."""
    values = np.asarray(values)
    chunks = chunks or values.shape
    write_json(f"{path}/zarr.json", {"zarr_format": 3, "node_type": "group"})
    metadata = {
        "zarr_format": 3,
        "node_type": "array",
        "shape": values.shape,
        "data_type": values.dtype.name,
        "chunk_grid": codec("regular", chunk_shape=chunks),
        "chunk_key_encoding": {"name": "default"},
        "fill_value": [0, 0] if values.dtype.kind == "c" else values.dtype.type(0).item(),
        "codecs": codecs,
    }
    write_json(f"{path}/x/zarr.json", metadata | fields)
    for position, part in pieces(values.shape, chunks):
        chunk = np.zeros(chunks, values.dtype)
        chunk[tuple(map(slice, values[part].shape))] = values[part]
        file = Path(path, "x", key.format(("/" if "/" in key else ".").join(map(str, position))))
        file.parent.mkdir(parents=True, exist_ok=True)
        if chunk.any():
            file.write_bytes(encoded(chunk, codecs))
    return f"{path}:/x"


def load_version_3(folder):
    metadata = json.loads(Path(folder, "zarr.json").read_text())
    chunks = metadata["chunk_grid"]["configuration"]["chunk_shape"]
    values = np.empty(metadata["shape"], metadata["data_type"])
    assert metadata["codecs"][0] == LITTLE
    for position, part in pieces(values.shape, chunks):
        data = Path(folder, "c", *map(str, position)).read_bytes()
        for one in reversed(metadata["codecs"][1:]):
            if one["name"] == "crc32c":
                data, check = data[:-4], data[-4:]
                assert crc32c(data) == check
            else:
                data = {"gzip": gzip.decompress, "zstd": numcodecs.Zstd().decode}[one["name"]](data)
        chunk = np.frombuffer(data, values.dtype).reshape(chunks)
        values[part] = chunk[tuple(map(slice, values[part].shape))]
    return values


def save_version_2(path, values, chunks=None, compressor=None, filters=(), order="C", **fields):
    """The same in version 2, with every chunk."""
    values = np.asarray(values)
    chunks = chunks or values.shape
    write_json(f"{path}/.zgroup", {"zarr_format": 2})
    write_json(f"{path}/x/.zattrs", fields.pop("attributes", {}))
    metadata = {
        "zarr_format": 2,
        "shape": values.shape,
        "chunks": chunks,
        "dtype": values.dtype.str,
        "order": order,
        "fill_value": None,
        "filters": [one.get_config() for one in filters] or None,
        "compressor": compressor and compressor.get_config(),
    }
    write_json(f"{path}/x/.zarray", metadata | fields)
    for position, part in pieces(values.shape, chunks):
        data = np.zeros(chunks, values.dtype)
        data[tuple(map(slice, values[part].shape))] = values[part]
        data = data.ravel(order)
        for one in [*filters, *([compressor] if compressor else [])]:
            data = one.encode(data)
        file = Path(path, "x", fields.get("dimension_separator", ".").join(map(str, position)))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(bytes(memoryview(data)))
    return f"{path}:/x"


def arrays_in(path):
    """By name, in either version."""
    arrays = {
        f"/{file.parent.relative_to(path)}": zarr.open_array(str(file.parent), mode="r")[...]
        for file in Path(path).rglob(".zarray")
    }
    for file in Path(path).rglob("zarr.json"):
        if json.loads(file.read_text())["node_type"] == "array":
            arrays[f"/{file.parent.relative_to(path)}"] = load_version_3(file.parent)
    return arrays


def to_zarr(dataset, path, version, **options):
    dataset.to_zarr(path, **options, **({"zarr_format": version} if HAS_VERSION_3 else {}))
