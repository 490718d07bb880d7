import os
import re
import shlex
from fractions import Fraction
from pathlib import Path

import h5py
import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, ndfn, npy_bytes, run, save_h5
from support.pictures import Svg, decode_png, number_in
from support.terminal import Terminal

DTYPES = ["?", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"]
STEPS = np.arange(12).reshape(3, 4)


def saved(values):
    np.save("x.npy", values)
    return "x.npy"


def on_grid(values, units="", **axes):
    """Each axis is its coordinates, and then their attributes."""
    with h5py.File("grid.h5", "w") as file:
        file["v"] = values
        file["v"].attrs["units"] = units
        for axis, (name, (coordinates, attributes)) in enumerate(axes.items()):
            file[name] = coordinates
            file[name].attrs.update(attributes)
            file[name].make_scale(name)
            file["v"].dims[axis].attach_scale(file[name])
    return "grid.h5:/v"


def in_terminal(*arguments, columns=70, **variables):
    terminal = Terminal([PROGRAM, "plot", *arguments], columns=columns, env=variables)
    text = terminal.text()
    assert terminal.process.returncode == 0
    return text


def test_spikes_survive_in_every_medium():
    values = np.zeros(10**6, np.float32)
    values[[250_001, 777_777]] = 8, -4
    svg = Svg(saved(values))
    (line,) = svg.strokes()
    ndfn("plot", "x.npy", "-o", "x.png", "--size", "560,400")
    pixels = decode_png(Path("x.png").read_bytes())
    is_line = pixels[..., 2] - pixels[..., 0] > 40
    for index, point in (250_001, line[line[:, 1].argmin()]), (777_777, line[line[:, 1].argmax()]):
        x, y = svg.pixel("x", index), svg.pixel("y", values[index])
        np.testing.assert_allclose(point, (x, y), atol=1.5)
        assert is_line[int(y) - 2 : int(y) + 3, int(x) - 2 : int(x) + 3].any()
        assert not is_line[int(y), int(x) + 5 :].any()
    rows = ndfn("plot", "x.npy").decode().splitlines()
    (row,) = [row for row in rows if row.startswith(" 6 ┤")]
    (spike,) = re.finditer("[⠁-⣿]", row)
    assert abs((spike.start() - 4) / 75 - 0.25) < 0.03


def test_a_line_has_gaps_and_keeps_lone_values():
    values = np.linspace(1, 2, 100)
    values[[20, 22, 50, 70, 90]] = np.nan, np.nan, np.inf, -np.inf, 0
    svg = Svg(saved(values), "--log")
    assert [len(piece) for piece in svg.strokes()] == [20, 1, 27, 19, 19, 9]
    ((dot,),) = svg.strokes(-1)
    np.testing.assert_allclose(dot, (svg.pixel("x", 21), svg.pixel("y", values[21], np.log)), 0, 1)
    keys = {"NaN or missing (2)", "+inf (1)", "−inf (1)", "≤ 0, off the log scale (1)"}
    assert keys <= set(svg.texts)


def test_a_range_cuts_a_line_where_it_leaves():
    svg = Svg(saved([0, 4, 0, -1e308, 1e308]), "--range", "-1,1")
    first, second, third = svg.strokes()
    for point, x, y in (first[-1], 0.25, 1), (second[0], 1.75, 1), (third[0], 3.5, -1):
        np.testing.assert_allclose(point, (svg.pixel("x", x), svg.pixel("y", y)), atol=0.5)


@pytest.mark.parametrize("dtype", DTYPES)
def test_every_type_has_its_colours_in_place(dtype):
    values = (STEPS % 7).astype(dtype)
    svg = Svg(saved(values))
    assert svg.pixel("y", 0) < svg.pixel("y", 2)
    for (row, column), value in np.ndenumerate(values):
        svg.assert_shows(column, row, value)


def test_the_png_has_the_same_map_and_its_own_lettering():
    left, top, heat = Svg(saved(STEPS)).images[0]
    ndfn("plot", "x.npy", "-o", "x.png", "--size", "560,400")
    pixels = decode_png(Path("x.png").read_bytes())
    assert pixels.shape == (400, 560, 3)
    assert (pixels[top : top + heat.shape[0], left : left + heat.shape[1]] == heat).all()

    def title(text):
        ndfn("plot", "x.npy", "-o", "x.png", "--overwrite", "--size", "320,200", "--title", text)
        return Path("x.png").read_bytes()

    assert title("語") == title("字")  # which the font lacks
    signs = [*map(chr, range(33, 127)), *"°µ²⁻×−≤…βγéÅж∂√語"]
    assert len({title(f"|{sign}|") for sign in signs}) == len(signs)


def test_lightness_rises_evenly():
    encoded = Svg(saved(STEPS)).images[1][2][::-1, 0] / 255
    light = np.where(encoded < 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
    lightness = 116 * np.cbrt(light @ [0.2126, 0.7152, 0.0722]) - 16  # CIELAB's
    assert lightness[-1] - lightness[0] > 70
    assert np.abs(lightness - np.linspace(lightness[0], lightness[-1], len(light))).max() < 3


def test_a_map_sets_apart_what_has_no_place():
    svg = Svg(saved([[1e-3, np.nan, 0], [np.inf, 1e5, -np.inf], [10, -2, 1]]), "--log")
    places = {
        "NaN or missing (1)": (1, 0),
        "≤ 0, off the log scale (2)": (1, 2),
        "+inf (1)": (0, 1),
        "−inf (1)": (2, 1),
    }
    bar = svg.images[1][2][:, 0]
    for key, place in places.items():
        assert svg.colour_at(*place) == svg.key_colour(key)
        assert np.abs(bar - svg.key_colour(key)).sum(1).min() > 60
    svg.assert_shows(0, 2, 10, np.log)


def test_a_range_saturates_a_map_and_says_so():
    svg = Svg(saved(STEPS), "--range", "2,8")
    svg.assert_shows(1, 1, 5)
    assert svg.colour_at(0, 0) == svg.key_colour("also below 2")
    assert svg.colour_at(3, 2) == svg.key_colour("also above 8")


def test_a_pixel_is_the_mean_of_its_values():
    values = np.zeros((2, 400_000), np.float32)
    values[:, ::4] = 8
    values[0, 1::4] = np.nan
    svg = Svg(saved(values))
    svg.assert_shows(100_000, 1, 2)
    svg.assert_shows(100_000, 0, 8 / 3)


def test_coordinates_that_fall_are_uneven_or_are_packed():
    packed = np.int16([0, 1, 2, 10]), {"scale_factor": 0.5, "add_offset": 100.0, "units": "km"}
    svg = Svg(on_grid(STEPS, "K", lat=([60.0, 50, -40], {"units": "degrees_north"}), x=packed))
    assert {"lat (degrees_north)", "x (km)", "K"} <= set(svg.texts)
    assert svg.pixel("y", 60) < svg.pixel("y", -40)
    for x, y, value in (100, 60, 0), (102.8, 8, 6), (103.2, 2, 11), (100.5, 52, 5):
        svg.assert_shows(x, y, value)
    svg = Svg("grid.h5:/v[1, ::-1]")
    expected = [(svg.pixel("x", x), svg.pixel("y", y)) for x, y in [(105, 7), (101, 6), (100.5, 5)]]
    np.testing.assert_allclose(svg.strokes()[0][:3], expected, atol=0.5)


def test_a_spike_lies_at_its_coordinate():
    times = np.arange(200_000) ** 2
    svg = Svg(on_grid(times == 150_000**2, t=(times, {})))
    (line,) = svg.strokes()
    assert abs(line[line[:, 1].argmin(), 0] - svg.pixel("x", 150_000**2)) < 1.5


def test_text_coordinates_name_their_cells():
    names = np.array(["north", "east", "south", "west"], h5py.string_dtype())
    svg = Svg(on_grid(STEPS, y=([1, 2, 3], {}), side=(names, {})) + "[:, ::-1]")
    assert list(svg.ticks("x")) == ["west", "south", "east", "north"]
    svg.assert_shows("east", 2, 5)


@pytest.mark.parametrize("coordinates", [[350, 355, 0], [1, np.nan, 3], [1, 2, 999], [4, 4, 4]])
def test_unusable_coordinates_give_way_to_indices(coordinates):
    operand = on_grid([1, 2, 3], lon=(np.float32(coordinates), {"_FillValue": np.float32(999)}))
    assert b"coordinates of lon" in run("plot", operand).stderr
    svg = Svg(operand, "-q")
    assert "lon (index)" in svg.texts and list(svg.ticks("x")) == ["0", "1", "2"]


@pytest.mark.parametrize("shape", [(700, 900), (1, 630_000)])
@pytest.mark.parametrize("scale", [[], ["--log"]])
def test_bytes_depend_on_no_storage_or_thread(shape, scale):
    values = np.random.default_rng(5).normal(2, 1, shape)
    values[values > 4.5] = np.nan
    np.save("f.npy", np.asfortranarray(values))
    with h5py.File("chunks.h5", "w") as file:
        file.create_dataset("v", data=values, chunks=(min(shape[0], 37), 501))
    pictures = set()
    for source in (
        [saved(values), "--threads", 1],
        ["x.npy", "--threads", 5, "--memory", "64K"],
        ["f.npy"],
        ["chunks.h5"],
        ["-"],
    ):
        options = ["--title", "", "--size", "400,300", "-o", "p.svg", "--overwrite", *scale]
        ndfn("plot", *source, *options, input=npy_bytes(values) if source == ["-"] else b"")
        pictures.add(Path("p.svg").read_bytes())
    assert len(pictures) == 1


@pytest.mark.parametrize(
    "values",
    [
        np.array([-1.7e308, 0, 1e308, 1.7e308]),
        np.array([0, 1, 2, 3]) * 5e-324,
        1e9 + np.array([-1, -0.5, 0.5, 1]),
        1 + np.arange(4) * 2.0**-52,
        1e300 * (1 + np.arange(4) * 2.0**-50),
        np.int64(2**62) + np.arange(4),
        np.uint64(2**64 - 4) + np.arange(4, dtype="u8"),
        np.int64([-(2**63), 0, 2**62, 2**63 - 1]),
    ],
)
def test_extreme_values_are_read_off_true_ticks(values):
    def assert_at(ticks, pixels):
        (low, bottom), *_, (high, top) = [(Fraction(number_in(k)), v) for k, v in ticks.items()]
        shares = [float((Fraction(value) - low) / (high - low)) for value in values.tolist()]
        np.testing.assert_allclose(pixels, bottom + np.array(shares) * (top - bottom), atol=3)

    svg = Svg(saved(values))
    assert_at(svg.ticks("y"), svg.strokes()[0][:, 1])
    svg = Svg(saved(values.reshape(2, 2)))
    _, top, bar = svg.images[1]
    colours = [svg.colour_at(x, y) for y in (0, 1) for x in (0, 1)]
    assert_at(svg.ticks("bar"), [top + np.abs(bar[:, 0] - c).sum(1).argmin() for c in colours])


@pytest.mark.parametrize("value", [0.0, -3.5, 7, 5e-324, 1.7e308, 2**64 - 1, np.nan, -np.inf])
@pytest.mark.parametrize("scale", [[], ["--log"]])
def test_a_constant_lies_in_the_middle(value, scale):
    has_place = np.isfinite(float(value)) and (value > 0 or not scale)
    svg = Svg(saved(np.full((1, 1), value)), *scale)
    assert len(svg.ticks("y")) >= 2
    if has_place:
        assert 150 < svg.strokes(-1)[0][0, 1] < 240
    svg = Svg(saved(np.full((2, 2), value)), *scale)
    bar = svg.images[1][2][:, 0]
    assert (np.abs(bar[len(bar) // 2] - svg.colour_at(0, 0)).sum() < 9) == has_place
    assert len(svg.ticks("bar")) >= 2


def test_names_stay_text():
    nasty = b'<b>&"\x1b[31m\x07\n\xff\xef\xbf\xbf]]>'
    shown = '<b>&"\\x1b[31m\\x07\\x0a\\xff\\xef\\xbf\\xbf]]>'
    operand = on_grid([1, 2], np.bytes_(nasty), t=([0, 1], {"units": "start" + "s" * 9999 + "end"}))
    svg = Svg(operand, "--title", os.fsdecode(nasty))
    assert svg.texts.count(shown) == 2
    assert any(re.fullmatch(r"t \(starts+…s+end\)", text) and len(text) < 99 for text in svg.texts)
    text = in_terminal(operand, "--title", os.fsdecode(nasty))
    assert text.count(shown) == 2 and text.replace("\n", "").isprintable()
    assert max(map(len, text.splitlines())) <= 70


@pytest.mark.parametrize("columns", [40, 70, 200])
@pytest.mark.parametrize("shape", [(900,), (30, 30), (3, 300)])
def test_a_plot_fits_the_terminal(shape, columns):
    values = np.where(np.arange(900) == 5, np.nan, np.arange(900)).reshape(shape)
    text = in_terminal(saved(values), columns=columns)
    lines = re.sub("\x1b\\[[0-9;]*m", "", text).splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) <= columns
    assert len(lines) >= min(21, columns // 2 - 1) or max(map(len, lines)) >= columns - 1
    assert "NaN or missing (1)" in lines[-1]


def test_colours_follow_the_terminal():
    first = Svg(saved(STEPS)).colour_at(0, 0)
    full = in_terminal("x.npy", COLORTERM="truecolor")
    assert re.search("\x1b\\[38;2;(\\d+);(\\d+);(\\d+)m", full).groups() == tuple(map(str, first))
    indexed = in_terminal("x.npy")
    assert "▀" in indexed and "\x1b[38;5;" in indexed and ";2;" not in indexed
    plain = in_terminal("x.npy", NO_COLOR="1")
    assert plain == ndfn("plot", "x.npy", "--size", "70,22").decode() and "\x1b" not in plain
    assert re.search(r"0 ┤\.+:+-+│", plain) and re.search("2 ┤#+%+@+│", plain)


@pytest.mark.parametrize("operand", ["it's.h5", "it's.h5:/v[:, :, 1:]"])
def test_the_hint_for_more_axes_works(operand):
    save_h5("it's.h5", v=np.arange(24).reshape(1, 2, 4, 1, 3))
    assert_refused(["plot", operand], "one or two axes")
    (hint,) = shlex.split(run("plot", operand).stderr.decode().split("as in ")[1])
    assert hint == operand + "[0,0,:,0,:]"
    assert list(Svg(hint).ticks("x")) == ["0", "1", "2"]


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("3 -o p.png", "single number"),
        ("x.npy[0,0]", "single number"),
        ("x.npy[:0] -o p.svg", "nothing to plot"),
        ("x.npy -o p.jpg", ".svg or .png"),
        ("x.npy -o absent/p.png", "cannot create"),
        ("x.npy --range 2,1", "rising order"),
        ("x.npy --range 0,inf", "finite"),
        ("x.npy --range 0,1 --log", "positive"),
        ("x.npy --size 80", "characters"),
        ("x.npy --size 80,24 -o p.png", "320,200 to 4096,4096 pixels"),
        ("x.npy --size 9999,500 -o p.png", "pixels"),
    ],
)
def test_refusals(arguments, words):
    saved(STEPS)
    assert_refused(["plot", *arguments.split()], words)


def test_existing_files_are_safe():
    ndfn("plot", saved(STEPS), "-o", "p.png", "--overwrite")
    assert Path("p.png").stat().st_mode == Path("x.npy").stat().st_mode
    before = Path("p.png").read_bytes()
    assert_refused(["plot", "absent.npy", "-o", "p.png"], "--overwrite")
    cut = npy_bytes(np.zeros(10**5))[:-8]
    assert_refused(["plot", "-", "-o", "p.png", "--overwrite"], "standard input", input=cut)
    ndfn("plot", "x.npy[0]", "-o", "p.png", "--overwrite")
    assert Path("p.png").read_bytes() != before
    save_h5("h5.png", v=STEPS)
    Path("link.svg").symlink_to("x.npy")
    for name in "h5.png", "link.svg":
        assert_refused(["plot", "x.npy", "-o", name, "--overwrite"], "would lose")
