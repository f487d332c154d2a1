import shutil
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.operations.campaigns import create_campaign
from rimward.queries.campaigns import overview
from rimward.queries.characters import all_characters, roster
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from tests.helpers.fixtures import add

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow it")


def names(campaign):
    return [each.name for each in roster(campaign)]


def tamper(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def assert_refused_untouched(path, cause):
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause), Campaign(path) as opened:
        overview(opened)
        all_characters(opened)
    assert path.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"Dear diary", Random(1).randbytes(5000)], ids=len)
def test_a_file_that_is_no_campaign_is_left_alone(tmp_path, content):
    (path := tmp_path / "a.rimward").write_bytes(content)
    assert_refused_untouched(path, "not a Rimward campaign")
    assert list(tmp_path.iterdir()) == [path]


def test_another_programs_database_is_left_alone(tmp_path):
    tamper(tmp_path / "a.rimward", "CREATE TABLE campaign (id)")
    assert_refused_untouched(tmp_path / "a.rimward", "not a Rimward campaign")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 999", "newer Rimward"),
        ("DROP TABLE log_entry", "damaged"),
        ("ALTER TABLE character DROP COLUMN subtitle", "damaged"),
        ("DELETE FROM campaign", "damaged"),
        ("UPDATE character SET sheet = '{'", "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused(campaign, statement, cause):
    add(campaign, "Kessa")
    campaign.close()
    tamper(campaign.path, statement)
    assert_refused_untouched(campaign.path, cause)


def test_half_a_file_is_refused(campaign):
    campaign.close()
    campaign.path.write_bytes(campaign.path.read_bytes()[:6000])
    assert_refused_untouched(campaign.path, "damaged")


@pytest.mark.parametrize("name", ["missing.rimward", ".", "x" * 300], ids=len)
def test_what_is_no_file_is_refused_and_not_made(tmp_path, name):
    with pytest.raises(Refusal, match="Cannot open"):
        Campaign(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_creating_never_overwrites(campaign):
    add(campaign, "Kessa")
    with pytest.raises(Refusal, match="exists"):
        create_campaign(campaign.path, "Again", GameKey.D20)
    assert names(campaign) == ["Kessa"]


@not_on_windows
@pytest.mark.parametrize(
    "name",
    ["what?mode=ro", "50% #1", "Ké's 星 🎲", "file:a", ":memory:", "x" * 230],
    ids=lambda name: name[:12],
)
def test_any_name_will_do(tmp_path, name):
    path = tmp_path / "new folder" / f"{name}.rimward"
    create_campaign(path, "Odd", GameKey.NARRATIVE)
    with Campaign(path) as campaign:
        add(campaign, "Kessa")
    with Campaign(path) as campaign:
        assert names(campaign) == ["Kessa"]


def test_there_is_one_writer_and_any_number_of_readers(campaign):
    add(campaign, "Kessa")
    with pytest.raises(Refusal, match="already open"):
        Campaign(campaign.path)
    with Campaign(campaign.path, read_only=True) as reader:
        with pytest.raises(Refusal, match="read-only"):
            add(reader, "Tolo")
        assert names(reader) == ["Kessa"]
    campaign.close()
    with Campaign(campaign.path) as again:
        assert (names(again), again.undo_name) == (["Kessa"], None)


@not_on_windows
def test_a_link_does_not_get_round_the_lock(campaign, tmp_path):
    (link := tmp_path / "link.rimward").symlink_to(campaign.path)
    with pytest.raises(Refusal, match="already open"):
        Campaign(link)


def test_a_copy_made_while_open_has_everything(campaign, tmp_path):
    add(campaign, "Kessa")
    with Campaign(shutil.copy(campaign.path, tmp_path / "copy.rimward")) as copy:
        assert names(copy) == ["Kessa"]


@not_on_windows
def test_a_vanished_file_refuses_changes_until_it_is_back(campaign, tmp_path):
    add(campaign, "Kessa")
    moved = campaign.path.rename(tmp_path / "moved")
    for change in (lambda: add(campaign, "Tolo"), campaign.undo):
        with pytest.raises(Refusal, match="moved or deleted"):
            change()
    assert (names(campaign), campaign.undo_name) == (["Kessa"], "Add Kessa")
    moved.rename(campaign.path)
    campaign.undo()
    assert names(campaign) == []


def test_syncing_is_as_strict_as_each_system_allows(campaign):
    asked = [f"PRAGMA {each}" for each in ("journal_mode", "synchronous", "fullfsync")]
    assert [campaign.file.database.execute(each).fetchone()[0] for each in asked] == ["delete", 3, 1]


def test_a_change_that_another_program_blocks_is_refused_whole(campaign):
    with campaign.reading() as session:
        session.connection().exec_driver_sql("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM campaign").fetchall()
        with pytest.raises(Refusal, match="another program"):
            add(campaign, "Kessa")
    add(campaign, "Tolo")
    assert names(campaign) == ["Tolo"]
    campaign.undo()
    assert (names(campaign), campaign.undo_name) == ([], None)
