"""Several lines, the horizontal axis, diverging colours, dates and the way up of maps."""

import re

import numpy as np
import pytest

from support import assert_refused, ndfn, save_nc
from support.pictures import SPACE, Svg


def points(svg, pairs, scale=float):
    return [(svg.pixel("x", x, scale), svg.pixel("y", y)) for x, y in pairs]


def stroke_colour(svg, which):
    return tuple(bytes.fromhex(svg.root.findall(SPACE + "path")[which].get("stroke")[1:]))


def test_lines_share_a_scale_and_each_has_its_key():
    save_nc(
        "a.nc", x=("x", [0.0, 1, 2]), y=("y", [1.0, 4]), u=("x", [1.0, 3, 2]), v=("y", [-2.0, 9])
    )
    svg = Svg("a.nc:/u", "a.nc:/v", "--xlabel", "<t>", "--ylabel", "size & weight")
    np.testing.assert_allclose(svg.strokes(0)[0], points(svg, [(0, 1), (1, 3), (2, 2)]), atol=1)
    np.testing.assert_allclose(svg.strokes(2)[0], points(svg, [(1, -2), (4, 9)]), atol=1)
    assert (
        svg.key_colour("/u")
        == stroke_colour(svg, 0)
        != stroke_colour(svg, 2)
        == svg.key_colour("/v")
    )
    assert {"a.nc", "<t>", "size & weight"} <= set(svg.texts)
    text = ndfn("plot", "a.nc:/u", "a.nc:/v").decode()
    assert text.endswith("* /u   + /v\n") and text.count("*") == text.count("+") == 4


def test_the_rows_of_a_matrix():
    values = np.arange(60.0).reshape(20, 3)
    save_nc("a.nc", p=("p", 10 * np.arange(20), {"units": "hPa"}), v=("p n", values))
    svg = Svg("--lines", "a.nc:/v")
    np.testing.assert_allclose(svg.strokes(-2)[0], points(svg, enumerate(values[-1])), atol=1)
    keys = [text for text in svg.texts if "hPa" in text]
    assert (len(keys), keys[0], keys[-1]) == (8, "p = 0 hPa", "p = 190 hPa")
    assert {"row 0", "row 1"} <= set(Svg("--lines", "[[1,2],[3,4]]").texts)


def test_times_in_other_units_are_drawn_together():
    for name, units, times in (
        ("a", "days since 2020-01-01", [0, 4]),
        ("b", "hours since 2020-01-02", [0, 48]),
    ):
        save_nc(f"{name}.nc", time=("time", times, {"units": units}), v=("time", [0, 1]))
    svg = Svg("a.nc", "b.nc", size="500,400")
    np.testing.assert_allclose(
        svg.strokes(2)[0], points(svg, [("2020-01-02", 0), ("2020-01-04", 1)]), atol=1
    )


def test_a_logarithmic_axis_leaves_out_what_is_not_positive():
    svg = Svg("[5,1,2,3]", "--x", "[0,1,10,1000]", "--logx")
    np.testing.assert_allclose(
        svg.strokes()[0], points(svg, [(1, 1), (10, 2), (1000, 3)], np.log), atol=1
    )
    assert "x is ≤ 0 or missing, so not drawn (1)" in svg.texts


def test_positions_in_no_order_give_dots():
    svg = Svg("-:y", "--x", "-:x", input=b"x,y\n3,1\n1,2\nNA,3\n2,4\n")
    dots = np.concatenate(svg.strokes())
    np.testing.assert_allclose(dots, points(svg, [(3, 1), (1, 2), (2, 4)]), atol=1.5)
    assert "x is missing or infinite, so not drawn (1)" in svg.texts


@pytest.mark.parametrize("options", [[], ["--range", "0,14"]])
def test_colours_diverge_from_the_centre(options):
    svg = Svg("[[0,2],[4,14]]", "--center", 2, *options)
    below, centre, above, far = (svg.colour_at(x, y) for y in (0, 1) for x in (0, 1))
    assert min(centre) > 240 and below[2] > below[0] + 20 and above[0] > above[2] + 20
    assert abs(below[1] - above[1]) < 15 and max(far) < 130
    svg.assert_shows(0, 1, 4)


@pytest.mark.parametrize(
    ("calendar", "days", "form"),
    [
        ("standard", 36500, r"2\d\d0"),
        ("noleap", 400, r"200\d-\d\d"),
        ("360_day", 20, r"2000-0[23]-\d\d"),
        ("standard", 0.9, r"2000-02-2\d|\d\d:00"),
        ("standard", 0.01, r"(2000-02-20 )?06:\d\d"),
    ],
)
def test_a_time_axis_shows_dates(calendar, days, form):
    attributes = {"units": "days since 2000-02-20 06:00", "calendar": calendar}
    save_nc("a.nc", time=("time", np.linspace(0, days, 9), attributes), v=("time", np.arange(9)))
    for svg in Svg("a.nc", size="800,400"), Svg("arange(9)", "--x", "a.nc:/time", size="800,400"):
        labels = list(svg.ticks("x"))
        assert len(labels) > 2 and all(re.fullmatch(form, label) for label in labels), labels
        assert ("time" if calendar == "standard" else f"time ({calendar} calendar)") in svg.texts


def test_a_date_lies_where_its_calendar_has_it():
    attributes = {"units": "days since 2001-01-01", "calendar": "360_day"}
    save_nc("a.nc", time=("time", [0, 60, 180], attributes), v=("time", [0, 1, 0]))
    svg = Svg("a.nc", size="800,400")
    assert abs(svg.strokes()[0][1, 0] - svg.pixel("x", "2001-03")) < 1


@pytest.mark.parametrize("is_transposed", [False, True])
@pytest.mark.parametrize("steps", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_north_is_up_and_east_is_right_on_a_curvilinear_grid(steps, is_transposed):
    j, i = np.mgrid[:6, :8]
    fields = {"lat": 5.0 * j + i, "lon": (350.0 + 4 * i - j) % 360, "v": 1.0 * (j > 2) * (i > 3)}
    fields = {name: field[:: steps[0], :: steps[1]] for name, field in fields.items()}
    attributes = {
        "lat": {"units": "degrees_north"},
        "lon": {"units": "degrees_east"},
        "v": {"coordinates": "lat lon"},
    }
    save_nc(
        "a.nc",
        **{
            name: ("p q", field.T if is_transposed else field, attributes[name])
            for name, field in fields.items()
        },
    )
    pixels = Svg("a.nc:/v").images[0][2]
    assert (pixels[[0, 0, -1, -1], [0, -1, 0, -1], 0] > 200).tolist() == [False, True, False, False]


def test_longitude_runs_across_even_if_it_is_stored_first():
    lon, lat = (
        ("lon", [0, 10, 20], {"units": "degrees_east"}),
        ("lat", [0, 10], {"units": "degrees_north"}),
    )
    save_nc("a.nc", lon=lon, lat=lat, v=("lon lat", [[0, 1], [2, 3], [4, 5]]))
    Svg("a.nc").assert_shows(20, 0, 4)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("[1,2] [[1,2],[3,4]]", "heat map"),
        ("[1,2] --x [1,2,3]", "3 elements"),
        ("[1,2] --x [[1,2],[3,4]]", "one row"),
        ("[1,2] --x [-2,-1] --logx", "positive"),
        ("[1,2] --center 5 --range 0,1", "within --range"),
        ("[1,2] --center 0 --log", "positive"),
        ("--lines many.npy", "limit of 256 lines"),
        ("[1,2] a.nc:/v", "along"),
    ],
)
def test_mistakes(line, words):
    np.save("many.npy", np.ones((300, 2)))
    save_nc("a.nc", x=("x", [5, 6]), v=("x", [1, 2]))
    assert_refused(["plot", *line.split()], words)
