"""Selection by coordinate and by date."""

from pathlib import Path

import cftime
import numpy as np
import pytest
import xarray as xr

from support import assert_refused, ndfn, result, save_nc
from support.reading import assert_reads

LATITUDES = np.float32([60.1, 45.1, 30.1, 15.1])
T = np.arange(24.0).reshape(2, 4, 3)
CALENDARS = "standard gregorian proleptic_gregorian julian noleap 365_day all_leap 366_day 360_day"


@pytest.fixture(autouse=True)
def grid(in_scratch_folder):
    save_nc(
        "f.nc",
        level=("level", [850, 500]),
        lat=("lat", LATITUDES, {"units": "degrees_north"}),
        lon=("lon", [0.0, 120, 240], {"units": "degrees_east"}),
        t=("level lat lon", T),
        w=("lat", [1.0, 2, 3, 4]),
        bare=("n", [1.0]),
    )


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        ("lat=30..60", T[:, 1:3]),
        ("lat=60..30", T[:, 1:3]),
        ("lat=30.1..60.1, level=500", T[1, :3]),
        ("lat=45.1", T[:, 1]),
        ("lat=45.1..45.1", T[:, 1:2]),
        ("lat=..31", T[:, 2:]),
        ("lat=31..", T[:, :2]),
        ("0, lon=-1e1..1.2e2", T[0, :, :2]),
        ("lon=-180..180", T),
        ("lon=-250..-100", T[..., 1:]),
        ("lon=-120", T[..., 2]),
        ("lat=20..90][..., 0", T[:, :3, 0]),
    ],
)
def test_by_value(index, expected):
    assert_reads(f"f.nc:/t[{index}]", expected)


def test_sel_applies_to_every_operand_that_has_the_dimension():
    line = ["eval", "t*w + k", "k=1", "--from", "f.nc"]
    ndfn(*line, "--sel", "lat=30..60", "--sel", "level=500", "-o", "g.nc:/v")
    with xr.open_dataset("f.nc") as old, xr.open_dataset("g.nc") as new:
        xr.testing.assert_equal(new.v, (old.t * old.w + 1).sel(lat=slice(60, 30), level=500))
        assert "--sel=lat=30..60" in new.v.attrs["ndfn_inputs"]
    assert ndfn("show", "f.nc:/w", "--sel", "lat=40..") == b"1 2\n"
    assert (
        result("eval", "sum(t)", "--from", "f.nc", "--sel", "lon=0,level=850") == T[0, :, 0].sum()
    )


@pytest.mark.parametrize(
    ("index", "words"),
    [
        ("lat=70..80", "nothing matches|60.1 to 15.1 degrees_north"),
        ("lat=45", "nothing matches|60.1 to 15.1|nearest is 45.1"),
        ("lon=350..10", "west to east"),
        ("lon=-120..0", "two parts"),
        ("lot=3", "no such dimension|lat"),
        ("lat=north", "'north' is not a number"),
        ("lat=30:60", "FROM..TO"),
        ("lat>30", "FROM..TO"),
        ("lon=-130..10", "0 to 240|two parts"),
        ("lat=2020-01", "no units"),
    ],
)
def test_mistakes(index, words):
    assert_refused(["show", f"f.nc:/t[{index}]"], *words.split("|"))


def test_a_dimension_that_is_absent_or_has_no_coordinates():
    assert_refused(["show", "f.nc:/w", "--sel", "lon=0"], "--sel lon=0", "no such dimension")
    assert_refused(["show", "f.nc:/bare[n=0]"], "no coordinates")
    save_nc("g.nc", x=("x", [1, 5, 2]), v=("x", [1, 2, 3]))
    assert_reads("g.nc:/v[x=5]", 2)
    assert_refused(["show", "g.nc:/v[x=1..2]"], "not in order")


@pytest.mark.parametrize("calendar", CALENDARS.split())
@pytest.mark.parametrize("year", [1582, 1900, 2000])
def test_dates_cover_their_year_month_or_day(calendar, year):
    units = "hours since 1500-03-01 06:00"
    start = cftime.date2num(cftime.datetime(year - 1, 12, 1, calendar=calendar), units)
    hours = start + 12.0 * np.arange(1000)
    save_nc("g.nc", time=("time", hours, {"units": units, "calendar": calendar}))
    dates = np.array([date.isoformat() for date in cftime.num2date(hours, units, calendar)])
    for first, last in [
        ("", ""),
        ("-02", "-02"),
        ("-02-28", "-03-01"),
        ("-10", "-10"),
        ("-09", "-10-15"),
    ]:
        first, last = f"{year}{first}", f"{year}{last}"
        chosen = hours[(dates >= first) & (dates <= last + "~")]
        assert_reads(f"g.nc:/time[time={first if first == last else f'{first}..{last}'}]", chosen)
    assert_reads(
        f"g.nc:/time[time={year}-03-01T12:00]", hours[dates == f"{year}-03-01T12:00:00"][0]
    )
    assert f"{dates[0][:10]} to {dates[-1][:16]}" in ndfn("info", "g.nc").decode()


def test_a_day_that_the_calendar_lacks():
    save_nc("g.nc", time=("time", [0, 70], {"units": "days since 2000-1-1", "calendar": "noleap"}))
    assert_refused(["show", "g.nc:/time[time=2000-02-29]"], "no day 2000-02-29")
    assert_refused(["show", "g.nc:/time[time=2001]"], "2000-01-01 to 2000-03-12")


def test_only_the_selected_part_is_read():
    ndfn("abs", "f.nc:/t", "-o", "f.zarr:/t", "--chunks", "1,4,3")
    Path("f.zarr/t/c/0/0/0").write_text("damaged")
    assert_reads("f.zarr:/t[level=500]", T[1])
    assert_refused(["show", "f.zarr:/t[level=850]"], "damaged")


def test_a_time_just_before_midnight_belongs_to_its_own_day():
    seconds = 1577836799.0 + 86400 * np.arange(-2, 3)
    save_nc("g.nc", time=("time", seconds, {"units": "seconds since 1970-01-01"}))
    assert_reads("g.nc:/time[time=2020-01-01]", seconds[3])
    assert_reads("g.nc:/time[time=2019]", seconds[:3])


def test_a_repeated_meridian_and_a_rounded_equator():
    save_nc(
        "g.nc",
        lon=("lon", [0.0, 180, 360], {"units": "degrees_east"}),
        lat=("lat", np.float32([-0.5, 8e-6, 0.5])),
    )
    assert_reads("g.nc:/lon[lon=0..180]", [0, 180])
    assert_reads("g.nc:/lat[lat=0]", np.float32(8e-6))
