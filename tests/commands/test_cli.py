import os
import shlex
import subprocess
import sys

import pytest

from rimward import __version__
from rimward.commands import COMMANDS

PROGRAM = [sys.executable, "-m", "rimward"]


def test_version_and_help(shell):
    assert shell.text("--version") == f"rimward {__version__}\n"
    for name in COMMANDS:
        assert f"\n  {name} " in shell.text("--help")
        assert shell.text(f"{name} --help").startswith(f"usage: rimward {name}")


def test_json_may_stand_anywhere(shell):
    lines = ("--json judge s ss", "judge --json s ss", "judge s --json ss", "judge s ss --json")
    assert {shell.text(line) for line in lines} == {'{"winner": 1, "by": "success", "places": [2, 1]}\n'}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rol yyg --times 2", "Did you mean roll?"),
        ("xyzzy", "The commands are pool, odds"),
        ("x" * 5000, "neither a command"),
        ("missing.rimward", "no such file"),
        ("--json", "needs a command"),
        ("--verbose", "--verbose"),
        ("show", "CAMPAIGN"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_opens_no_window(shell, line, cause):
    assert cause in shell.complaint(line)


def test_screenshots_need_a_folder(shell, campaign):
    assert "Cannot save screenshots" in shell.complaint(
        f"selftest --screenshots {shlex.quote(str(campaign.path))}"
    )


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["roll", "yyp"], {"PySide6", "sqlalchemy", "numpy"}),
        (["odds", "yyp", "gp"], {"PySide6", "sqlalchemy"}),
    ],
)
def test_quick_commands_load_no_heavy_library(words, unwanted):
    script = "import sys, rimward.cli; assert rimward.cli.main() == 0; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, check=True)
    loaded = set(done.stdout.splitlines()[-1].decode().split())
    assert "rimward.rules.rolling.dice" in loaded
    assert not loaded & unwanted


@pytest.mark.parametrize("times", ["1", "100000"])
def test_a_closed_pipe_ends_quietly(times):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "roll", "y", "--times", times], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_ascii_console_gets_plain_signs():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*PROGRAM, "roll", "d20-1"], env=env, capture_output=True, check=True)
    assert b" - 1 = " in done.stdout


def test_the_window_gets_the_campaign_that_was_named(shell, campaign, monkeypatch):
    opened = []
    monkeypatch.setattr("rimward.app.run", lambda path: opened.append(path) or 0)
    shell.text("")
    shell.text(shlex.quote(str(campaign.path)))
    assert opened == [None, campaign.path]
