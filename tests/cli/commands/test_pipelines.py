"""Lists of files, results that are out of date, and runs that share a file."""

import json
import os
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from ndfn_dev.command import PROGRAM
from support import assert_refused, ndfn, run, save_h5
from support.paced import Paced
from support.reading import assert_reads, listed

NAMES = ["a.npy", "b c.npy", "é.npy"]


@pytest.mark.parametrize(
    "form",
    [
        "{}\n{}\n{}\n",
        "{}\0{}\0{}\0",
        "\ufeff{}\r\n{}\r\n{}",
        "\n{}  \n\n {}\n{}\n\n",
    ],
)
@pytest.mark.parametrize("source", ["list", "-"])
def test_each_from(form, source):
    for value, name in enumerate(NAMES):
        np.save(name, -value)
    Path("list").write_bytes(content := form.format(*NAMES).encode())
    ndfn("abs", "{}", "-o", "out.npz:{stem}", "--each-from", source, input=content)
    assert dict(np.load("out.npz")) == {"a": 0, "b c": 1, "é": 2}


def test_an_empty_list_and_bad_ones():
    line = ["abs", "{}", "-o", "{stem}.h5", "--each-from"]
    ndfn(*line, "-")
    assert_refused([*line, "absent"], "--each-from absent")
    assert_refused([*line, "-"], "UTF-16", input="a.npy".encode("utf-16"))
    assert_refused([*line, "-"], "limit", input=b"a" * 5000)
    assert_refused([*line, "-", "--each", "a"], "either")


def test_a_list_that_is_too_long_for_a_command_line():
    np.save("a.npy", 2.0)
    names = f"{'./' * 1000}a.npy\n" * 1500
    assert ndfn("eval", "x*x", "x={}", "--each-from", "-", input=names.encode()) == b"4\n" * 1500


def redone(*line):
    return "skipped" not in json.loads(ndfn(*line, "--update", "--json"))


def let_the_clock_move():
    time.sleep(0.02)


@pytest.mark.parametrize("output", ["y.npy", "y.npz:y", "y.h5:/y", "y.zarr:/y", "y.csv"])
def test_update_redoes_what_is_absent_or_older_than_an_input(output):
    np.save("x.npy", [1.0])
    line = ["eval", "2*x", "x=x.npy", "-o", output]
    assert redone(*line) and not redone(*line)
    let_the_clock_move()
    np.save("x.npy", [2.0])
    assert redone(*line) and not redone(*line)
    assert_reads(output, [4])


@pytest.mark.parametrize("output", ["y.h5:/y", "y.nc:/y", "y.zarr:/y"])
def test_update_redoes_what_was_made_otherwise(output):
    np.save("x.npy", [1.0])
    np.save("z.npy", [2.0])
    for line in (
        "x x=x.npy",
        "-x x=x.npy",
        "-x x=z.npy",
        "-x x=z.npy --where x>0",
        "-x x=z.npy --where x>0 --dtype f4",
    ):
        assert redone("eval", *line.split(), "-o", output)
        assert not redone("eval", *line.split(), "-o", output)


@pytest.mark.parametrize("file", ["f.h5", "f.zarr"])
def test_update_tells_the_results_of_one_file_apart(file):
    steps = [["abs", "x.npy", "-o", f"{file}:/a"], ["sqrt", f"{file}:/a", "-o", f"{file}:/b"]]
    steps.append(["eval", 7, "-o", f"{file}:/c"])
    np.save("x.npy", [1.0])
    assert [redone(*step) for step in steps] == [True, True, True]
    assert [redone(*step) for step in steps] == [False, False, False]
    let_the_clock_move()
    np.save("x.npy", [4.0])
    ndfn("eval", 8, "-o", f"{file}:/later")
    assert [redone(*step) for step in steps] == [True, True, False]
    assert_reads(f"{file}:/b", [2])


def test_update_sees_inputs_that_have_no_time_of_their_own():
    line = ["eval", "2*x", "--from", "f.h5", "-o", "f.h5:/y"]
    for value in (1, 5):
        ndfn("abs", value, "-o", "f.h5:/x", "--overwrite")
        assert redone(*line)
    assert_reads("f.h5:/y", 10)

    ndfn("eval", "t = 2*lat", "lat:=[1,2]", "-o", "f.zarr:/t")
    Path("latest").symlink_to("f.zarr")
    line = ["abs", "latest:/t[lat=1]", "-o", "y.npy"]
    for changed in ("f.zarr/lat/c/0", "latest"):
        ndfn(*line, "--overwrite")
        assert not redone(*line)
        let_the_clock_move()
        os.utime(changed, follow_symlinks=False)
        assert redone(*line)


def test_update_sees_an_absent_column_and_another_attribute():
    for formula in ("a = 1", "a = 1, -2*3"):
        assert redone("eval", formula, "-o", "t.csv") and not redone("eval", formula, "-o", "t.csv")
    for units in ("units=m", "units=K"):
        assert redone("eval", 1, "-o", "f.nc", "--attr", units)


def test_update_in_a_batch():
    for name in "ab":
        np.save(f"{name}.npy", 1.0)
    line = ["abs", "{}", "-o", "{stem}.h5", "--each", "a.npy", "b.npy", "--update", "--json"]
    ndfn(*line)
    let_the_clock_move()
    os.utime("b.npy")
    assert ["skipped" in json.loads(report) for report in ndfn(*line).splitlines()] == [True, False]
    assert_refused([*line, "--skip-existing"], "either")
    assert_refused(["abs", 1, "--update"], "--update needs")


@pytest.mark.parametrize("options", [[], ["--update"], ["--skip-existing"]])
@pytest.mark.parametrize("file", ["old.h5", "new.h5", "new.npz", "new.zarr"])
def test_eight_runs_add_to_one_file_at_once(file, options):
    x = np.arange(200_000.0)
    save_h5("old.h5", x=x)
    lines = [
        ["eval", f"x + {i}", "--from", "old.h5", "-o", f"{file}:v{i}", *options] for i in range(8)
    ]
    jobs = [subprocess.Popen([PROGRAM, *line], stderr=subprocess.PIPE) for line in lines]
    messages = [job.communicate()[1] for job in jobs]
    assert [job.returncode for job in jobs] == [0] * 8, messages
    for i in range(8):
        assert_reads(f"{file}:v{i}", x + i)


def test_a_run_waits_only_for_its_own_file_and_not_for_the_dead():
    save_h5("f.h5", x=1)
    first = Paced("j0", "-", "-o", "f.h5:/first")
    second = subprocess.Popen(
        [PROGRAM, "abs", "2", "-o", "f.h5:/second"], stderr=subprocess.DEVNULL
    )
    assert run("abs", 3, "-o", "g.h5", timeout=60).returncode == 0
    assert second.poll() is None
    first.end_by()
    assert second.wait(60) == 0 and list(listed("f.h5")) == ["/second", "/x"]
