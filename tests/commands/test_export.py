import os
import shutil
import subprocess
import sys

import pytest

from rimward.operations.characters import add_character
from rimward.operations.log import add_note
from rimward.operations.rolls import roll_free
from rimward.rules.game_session import GameSession
from rimward.rules.rolling.pool import parse_pool
from rimward.storage.tables.campaign import GameSessionRow
from tests.helpers.fixtures import add
from tests.helpers.printable import KESSA, TROOPERS, pages


@pytest.fixture
def export(campaign, tmp_path, monkeypatch):
    """The start of the command, for a campaign that stays open."""
    monkeypatch.chdir(tmp_path)
    add_character(campaign, TROOPERS)
    add_character(campaign, KESSA)
    add(campaign, "Old Varn")
    return f"export '{campaign.path.name}'"


def test_a_pdf_needs_no_screen(export, campaign, tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "rimward", "export", campaign.path, "all.PDF", "--paper", "Letter"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("Wrote 3 characters to all.PDF.\n", "")
    texts = pages((tmp_path / "all.PDF").read_bytes())
    assert texts[0].startswith("Kessa Varn")
    assert texts[-1].startswith("Dock guards")


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_one_character_is_exported_without_the_gms_notes(shell, export, tmp_path, kind):
    answer = shell.json(f"{export} one.{kind} --character kessa")
    assert answer == {"file": f"one.{kind}", "kind": kind, "characters": ["Kessa Varn"]}
    data = (tmp_path / f"one.{kind}").read_bytes()
    assert b"Born on a fuel barge." in data
    assert b"SECRET" not in data
    assert b"Dock guards" not in data


def test_only_a_pdf_loads_qt(export, campaign):
    script = "import sys, rimward.cli; sys.exit(rimward.cli.main() or 'PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, "export", campaign.path, "a.csv"]).returncode == 0


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("old.json --character 'Kesa Varn'", "Did you mean Kessa Varn?"),
        ("old.json --character ''", "No character is called"),
        ("old.json --character varn", "fits 2 characters"),
        ("old.json --paper a5", "invalid choice"),
        ("out.txt", "must end in .pdf, .json, .csv or .md"),
        ("'campaign 0.rimward'", "must end in"),
        ("renamed.json", "it is a campaign"),
        ("nowhere/out.pdf", "its folder does not exist"),
        ("folder.csv", "it is a folder"),
        (f"{'n' * 300}.csv", "Cannot write"),
    ],
)
def test_bad_input_changes_nothing(qapp, shell, export, campaign, tmp_path, rest, cause):
    def files():
        return {each: each.is_file() and each.read_bytes() for each in tmp_path.rglob("[!.]*")}

    (tmp_path / "old.json").write_text("old")
    (tmp_path / "folder.csv").mkdir()
    shutil.copy(campaign.path, tmp_path / "renamed.json")
    before = files()
    assert cause in shell.complaint(f"{export} {rest}")
    assert files() == before


def test_a_session_is_written_for_the_players_unless_the_gm_asks(export, shell, campaign, tmp_path):
    add_note(campaign, "Before it began")
    with campaign.step("Start") as session:
        evening = GameSession(1, campaign.clock(), recap="They got away")
        session.add(GameSessionRow(id=evening.id, number=1, game_session=evening))
    roll_free(campaign, parse_pool("2g"))
    add_note(campaign, "It was a trap")
    words = ("They got away", "Free roll", "It was a trap", "Before it began")
    for options, expected in {
        "": words[:2],
        "--session 1 --gm": words[:3],
        "--session 0 --gm": words[3:],
    }.items():
        shell.text(f"{export} night.md {options}")
        text = (tmp_path / "night.md").read_text(encoding="utf-8")
        assert tuple(each for each in words if each in text) == expected
    assert "no session 2" in shell.complaint(f"{export} night.md --session 2")
    assert "ends in .md" in shell.complaint(f"{export} all.csv --session 1")
