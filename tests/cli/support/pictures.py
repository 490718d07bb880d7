"""Reads back what `ndfn plot` draws."""

import base64
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from support import ndfn

SPACE = "{http://www.w3.org/2000/svg}"
PLAIN = str.maketrans("−⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "-0123456789-")


def decode_png(data):
    assert data[:8] == b"\x89PNG\r\n\x1a\n"
    width, height, depth, kind = struct.unpack(">IIBB", data[16:26])
    assert (depth, kind) == (8, 2)
    at, packed = 8, b""
    while at < len(data):
        length, name = struct.unpack(">I4s", data[at : at + 8])
        packed += data[at + 8 : at + 8 + length] if name == b"IDAT" else b""
        at += length + 12
    rows = np.frombuffer(zlib.decompress(packed), np.uint8).reshape(height, -1)
    filters, stored = rows[:, 0], rows[:, 1:].reshape(height, width, 3)
    pixels = np.zeros((height + 1, width + 1, 3), int)
    # The pixels of one diagonal depend only on earlier diagonals.
    for diagonal in range(height + width - 1):
        y = np.arange(max(0, diagonal - width + 1), min(height, diagonal + 1))
        x = diagonal - y
        near = np.array([pixels[y + 1, x], pixels[y, x + 1], pixels[y, x]])
        left, above, corner = near
        paeth = np.choose(np.abs(left + above - corner - near).argmin(0), near)
        guess = np.choose(filters[y, None], [0, left, above, (left + above) // 2, paeth])
        pixels[y + 1, x + 1] = (stored[y, x] + guess) % 256
    return pixels[1:, 1:]


def number_in(label):
    """As Python spells it."""
    if label[-1] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
        label = label.replace("×10", "e") if "×" in label else label.replace("10", "1e")
    return label.translate(PLAIN)


class Svg:
    """A plot, read as a person would: through its tick labels."""

    def __init__(self, *arguments, size="560,400", **options):
        ndfn("plot", *arguments, "-o", "read.svg", "--size", size, **options)
        self.root = ElementTree.parse("read.svg").getroot()
        Path("read.svg").unlink()
        self.texts = [text.text for text in self.root.iter(SPACE + "text")]
        self.images = [
            (int(image.get("x")), int(image.get("y")), decode_png(base64.b64decode(link[22:])))
            for image in self.root.iter(SPACE + "image")
            for link in [image.get("{http://www.w3.org/1999/xlink}href")]
        ]

    def ticks(self, axis):
        """The pixel of each label on "x", "y" or "bar"."""
        anchor = {"x": "middle", "y": "end", "bar": "start"}[axis]
        texts = [
            (text.text, float(text.get("x")), float(text.get("y")), float(text.get("font-size")))
            for text in self.root.iter(SPACE + "text")
            if text.get("text-anchor") == anchor and not text.get("transform")
        ]
        across = 2 if axis == "x" else 1
        texts = [text for text in texts if text[across] == texts[0][across]]
        ticks = {label: x if axis == "x" else y - 0.35 * size for label, x, y, size in texts}
        assert len(ticks) == len(texts)
        return ticks

    def pixel(self, axis, value, scale=float):
        ticks = self.ticks(axis)
        if isinstance(value, str):
            return ticks[value]
        values = [scale(float(number_in(label))) for label in ticks]
        return np.polyval(np.polyfit(values, list(ticks.values()), 1), scale(value))

    def colour_at(self, x, y):
        left, top, pixels = self.images[0]
        return tuple(pixels[int(self.pixel("y", y)) - top, int(self.pixel("x", x)) - left])

    def assert_shows(self, x, y, value, scale=float):
        _, top, bar = self.images[1]
        rows = np.flatnonzero(np.abs(bar[:, 0] - self.colour_at(x, y)).sum(1) <= 3)
        assert abs(top + rows.mean() + 0.5 - self.pixel("bar", value, scale)) < 3

    def key_colour(self, text):
        shapes = list(self.root)
        patch = shapes[[shape.text for shape in shapes].index(text) - 1]
        return tuple(bytes.fromhex(patch.get("fill")[1:]))

    def strokes(self, which=0):
        """The line's pieces, or with -1 its dots."""
        steps = self.root.findall(SPACE + "path")[which].get("d").replace("h0.01", "")
        return [
            np.array([point.split(",") for point in piece.split()], float)
            for piece in steps.split("M")[1:]
        ]
