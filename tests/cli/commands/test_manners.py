"""Progress, colour, hints, completion and the man page."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import time

import h5py
import numpy as np
import pytest

from ndfn_dev import ROOT, command
from ndfn_dev.command import PROGRAM
from support import assert_refused, ndfn, npy_bytes, save_h5
from support.terminal import Terminal

COMMANDS = re.findall(r"^  ndfn ([a-z]+) .*  [A-Z]", ndfn("--help").decode(), re.MULTILINE)
ERASE = "\r\x1b[K"


def options_of(name):
    return re.findall(r"^ +(?:-\w, )?(--[\w-]+)", ndfn(name, "--help").decode(), re.MULTILINE)


@pytest.fixture(scope="module")
def slow_runs(tmp_path_factory):
    """What each showed, when its input came with a pause of over a second."""
    folder = tmp_path_factory.mktemp("slow")
    j0 = ["j0", "-", "-o"]
    cases = {
        "plain": ([*j0, "a.npy"], {}),
        "stats": (["stats", "-"], {"stdout": subprocess.DEVNULL}),
        "each": ([*j0, "{stem}.npy", "--where", "{}", "--each", "one.h5"], {}),
        "no colour": ([*j0, "b.npy"], {"env": {"NO_COLOR": "1"}}),
        "narrow": ([*j0, "c.npy"], {"columns": 20}),
        "interrupted": ([*j0, "d.npy"], {}),
        "quiet": ([*j0, "e.npy", "-q"], {}),
        "dumb": ([*j0, "f.npy"], {"env": {"TERM": "dumb"}}),
        "file": (
            [*j0, "g.npy"],
            {"stderr": subprocess.STDOUT, "stdout": (folder / "log").open("w")},
        ),
    }
    save_h5(folder / "one.h5", x=1)
    terminals = {
        name: Terminal(
            [PROGRAM, *line],
            [] if name == "file" else ["stderr"],
            stdin=subprocess.PIPE,
            cwd=folder,
            **options,
        )
        for name, (line, options) in cases.items()
    }
    data = npy_bytes(np.ones(600_000))
    for part, pause in ((data[:1_000_000], 1.1), (data[1_000_000:-8], 0)):
        for terminal in terminals.values():
            terminal.process.stdin.write(part)
        time.sleep(pause)
    terminals["interrupted"].process.send_signal(signal.SIGINT)
    for terminal in terminals.values():
        with contextlib.suppress(BrokenPipeError):
            terminal.process.stdin.write(data[-8:])
            terminal.process.stdin.close()
    shown = {name: terminal.text() for name, terminal in terminals.items()}
    return shown | {"file": (folder / "log").read_text()}


@pytest.mark.parametrize("name", ["plain", "stats", "each", "no colour", "interrupted"])
def test_a_slow_run_draws_a_bar_and_removes_it(slow_runs, name):
    shown = slow_runs[name]
    unit = "files" if name == "each" else "elements"
    assert re.search(rf"=*>.*\] \d\d% +[\d.]+k? {unit}/s  0:\d\d left", shown)
    assert shown.endswith(ERASE) and "\n" not in shown
    assert ("\x1b[36m" in shown) == (name != "no colour")


def test_a_bar_never_wraps(slow_runs):
    assert max(map(len, slow_runs["narrow"].replace("\x1b[K", "").split("\r"))) == 19


@pytest.mark.parametrize("name", ["quiet", "dumb", "file"])
def test_no_bar(slow_runs, name):
    assert slow_runs[name] == ""


def test_errors_are_coloured_only_for_a_screen():
    line = [PROGRAM, "j0", "absent"]
    assert re.match(r"ndfn: \x1b.*error\x1b\[m: absent", Terminal(line).text())
    assert Terminal(line, env={"NO_COLOR": "1"}).text().startswith("ndfn: error: absent")


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("stat x.npy", "stats"),
        ("--verison", "--version"),
        ("j0 1 --overwite", "--overwrite"),
        ("j0 1 --thread=2", "--threads"),
        ("j0 1 --skip", "--skip-existing"),
        ("diff 1 1 --rtoll 1", "--rtol"),
        ("j0 run.h5:/Temperatur", "/temperature"),
        ("j0 run.h5:/grid/radus", "/grid/radius"),
        ("j0 run.h5:/radius", "/grid/radius"),
        ("j0 run.h5:/@wavenumbr", "wavenumber"),
        ("j0 run.h5:/events['enrgy']", "energy"),
        ("j0 a.npz:alhpa", "alpha"),
    ],
)
def test_the_nearest_spelling(line, nearest):
    save_h5("run.h5", temperature=1, events=np.zeros(1, [("energy", "f4")]), **{"grid/radius": 1})
    with h5py.File("run.h5", "a") as file:
        file.attrs["wavenumber"] = 1
    np.savez("a.npz", alpha=1, beta=2)
    assert_refused(line.split(), f"did you mean '{nearest}'?")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_short_and_has_examples(name):
    lines = ndfn(name, "-h").decode().splitlines()
    assert len(lines) < 60 and max(map(len, lines)) <= 80
    assert "ndfn " + name in lines[lines.index("Examples:") + 1]


def test_the_manual_has_every_command_and_option():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    for name in COMMANDS:
        assert f"`ndfn {name}" in manual
        assert [option for option in options_of(name) if option not in manual] == []


@pytest.mark.skipif(not shutil.which("groff"), reason="there is no groff")
def test_the_man_page():
    line = ["groff", "-man", "-ww", "-Tascii", "-P-cbou"]
    done = subprocess.run(line, input=ndfn("help", "--man"), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    wanted = [option for name in COMMANDS for option in options_of(name) if option != "--help"]
    wanted += [entry["name"] + "(" for entry in command.catalogue()["functions"]]
    assert [word for word in wanted if word not in done.stdout.decode()] == []


SHELLS = {
    "bash": ("bash --norc -i", "source <(ndfn completion bash)"),
    "zsh": ("zsh -f -i", "autoload compinit; compinit -uD; source <(ndfn completion zsh)"),
}
COMPLETIONS = {
    "log_ndt": "log_ndtr",
    "help gammaincci": "help gammainccinv",
    "completion z": "completion zsh",
    "j0 --overw": "j0 --overwrite",
    "diff --rt": "diff --rtol",
    "j0 --dtype float3": "j0 --dtype float32",
    "j0 ru": "j0 run.h5",
    "j0 run.h5:/grid/ra": "j0 run.h5:/grid/radius",
    "j0 1 -o run.h5:/grid/r": "j0 1 -o run.h5:/grid/radius",
    "eval r r='run.h5:/te": "eval r r=run.h5:/temperature",
    "eval r r=run.h5:/t": "eval r r=run.h5:/temperature",
}


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion(shell, monkeypatch):
    if not shutil.which(shell):
        pytest.skip(f"there is no {shell}")
    save_h5("run.h5", temperature=1, **{"grid/radius": 1})
    monkeypatch.setenv("PATH", f"{os.path.dirname(PROGRAM)}:{os.environ['PATH']}")
    monkeypatch.setenv("HOME", os.getcwd())
    if shell == "fish":
        script = "".join(f'; complete -C "ndfn {typed}"' for typed in COMPLETIONS)
        offers = subprocess.check_output(["fish", "-c", "ndfn completion fish | source" + script])
        words = {line.split("\t")[0] for line in offers.decode().splitlines()}
        assert words >= {whole.split()[-1] for whole in COMPLETIONS.values()}
        return
    # Each line is typed with a tab, and then made into a command that records it.
    start, set_up = SHELLS[shell]
    keys = [set_up, *(f"ndfn {typed}\t\x01echo >>lines " for typed in COMPLETIONS), "exit\n"]
    streams = ["stdin", "stdout", "stderr"]
    terminal = Terminal(
        start.split(), streams, env={"EDITOR": "", "VISUAL": ""}, start_new_session=True
    )
    os.write(terminal.screen, "\n".join(keys).encode())
    shown = terminal.text()
    with open("lines") as lines:
        assert lines.read().splitlines() == [f"ndfn {w}" for w in COMPLETIONS.values()], shown
