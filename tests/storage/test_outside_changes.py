"""Other programs change the file of an open campaign."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from rimward.errors import Refusal
from rimward.operations.characters import delete_character, edit_character, set_rank
from rimward.operations.log import add_note
from rimward.queries.bin import binned
from rimward.queries.characters import character, everyone, roster
from rimward.queries.journal import Filter, journal
from rimward.storage import file_marks, mirror, watched_file
from rimward.storage.campaign import Campaign
from rimward.storage.folders import campaigns_folder
from tests.formats.examples import HERE
from tests.helpers.contents import assert_whole, contents
from tests.helpers.fixtures import add
from tests.helpers.mishaps import (
    ARRIVALS,
    from_another_computer,
    moves_an_open_file,
    overwrite,
    rescued_beside,
)


@pytest.fixture
def kessa(campaign):
    return add(campaign, "Kessa")


def write_notes(campaign, who, text):
    edit_character(campaign, who, "notes", lambda old: replace(old, notes=text))


def names(campaign):
    return [each.name for each in roster(campaign)]


def settle(campaign):
    campaign.file.poll()
    campaign.file.poll()


@pytest.mark.parametrize("arrive", ARRIVALS)
def test_a_stale_sheet_is_never_written_over_a_newer_file(campaign, kessa, arrive):
    theirs = from_another_computer(campaign.path, lambda other: write_notes(other, kessa, "Theirs"))
    character(campaign, kessa)
    arrive(campaign.path, theirs)
    with pytest.raises(Refusal, match="has been reloaded"):
        set_rank(campaign, kessa, "ASTRO", 1)
    assert (campaign.path.read_bytes(), campaign.undo_name) == (theirs, None)
    set_rank(campaign, kessa, "ASTRO", 1)
    campaign.close()
    with Campaign(campaign.path) as again:
        assert (character(again, kessa).notes, character(again, kessa).ranks) == ("Theirs", {"ASTRO": 1})


@pytest.mark.parametrize("clock", ["fine", "too coarse to show it"])
@pytest.mark.parametrize("write", [lambda c: add_note(c, "More"), Campaign.undo], ids=["step", "undo"])
def test_two_computers_that_each_made_one_change_lose_neither(campaign, kessa, write, clock, monkeypatch):
    theirs = from_another_computer(campaign.path, lambda other: write_notes(other, kessa, "Theirs"))
    write_notes(campaign, kessa, "Ours!!")
    ours = campaign.path.read_bytes()
    assert (len(ours), ours[24:28]) == (len(theirs), theirs[24:28])
    if clock != "fine":
        mark = file_marks.mark_of(campaign.path)
        monkeypatch.setattr(watched_file, "mark_of", lambda _: mark)
    overwrite(campaign.path, theirs)
    with pytest.raises(Refusal, match="has been reloaded"):
        write(campaign)
    assert (campaign.path.read_bytes(), character(campaign, kessa).notes) == (theirs, "Theirs")
    (rescued,) = rescued_beside(campaign.path)
    assert rescued.name in campaign.file.news.words
    with Campaign(rescued) as kept:
        assert character(kept, kessa).notes == "Ours!!"


def test_redo_is_dropped_too(campaign, kessa):
    write_notes(campaign, kessa, "Ours")
    campaign.undo()
    overwrite(campaign.path, from_another_computer(campaign.path, lambda c: write_notes(c, kessa, "Theirs")))
    with pytest.raises(Refusal, match="has been reloaded"):
        campaign.redo()
    assert (character(campaign, kessa).notes, campaign.redo_name) == ("Theirs", None)


def test_a_change_through_sqlite_is_noticed(campaign, kessa):
    character(campaign, kessa)
    with closing(sqlite3.connect(campaign.path)) as other, other:
        other.execute("UPDATE character SET sheet = json_set(sheet, '$.notes', 'Theirs')")
    settle(campaign)
    assert character(campaign, kessa).notes == "Theirs"


def test_a_file_that_is_overwritten_during_a_step_is_left_as_it_came(campaign, kessa):
    theirs = from_another_computer(campaign.path, lambda other: add(other, "Tolo"))
    with pytest.raises(Refusal, match="outside Rimward"), campaign.step("A long import"):
        # More than SQLite's cache holds.
        for number in range(40):
            add_note(campaign, f"{number} " * 30_000)
        names(campaign)
        overwrite(campaign.path, theirs)
    assert campaign.path.read_bytes() == theirs
    settle(campaign)
    assert names(campaign) == ["Kessa", "Tolo"]


@pytest.mark.parametrize("large", [False, True])
def test_the_rescued_file_has_every_step_and_the_bin(campaign, large, monkeypatch):
    campaign.close()
    before = campaign.path.read_bytes()
    if large:
        monkeypatch.setattr(file_marks, "_SMALL", 0)
    with Campaign(campaign.path) as opened:
        add(opened, "Kessa")
        delete_character(opened, add(opened, "Tolo"))
        add_note(opened, "The crate is ticking")
        add(opened, "Undone")
        opened.undo()
        expected = contents(opened.path)
        overwrite(opened.path, before)
    (rescued,) = rescued_beside(campaign.path)
    assert (contents(rescued), campaign.path.read_bytes()) == (expected, before)
    with Campaign(rescued) as kept:
        assert_whole(kept)
        assert (len(journal(kept, Filter("crate"))), binned(kept)[0].name) == (1, "Tolo")


def test_a_full_disk_for_temporary_files_loses_nothing(campaign, kessa, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    before = campaign.path.read_bytes()
    monkeypatch.setattr(mirror, "write_rows", full)
    add(campaign, "Tolo")
    overwrite(campaign.path, before)
    campaign.close()
    with Campaign(*rescued_beside(campaign.path)) as kept:
        assert names(kept) == ["Kessa", "Tolo"]


@pytest.mark.parametrize("arrive", ARRIVALS)
def test_the_same_contents_again_change_nothing(campaign, kessa, arrive):
    arrive(campaign.path, campaign.path.read_bytes())
    add(campaign, "Tolo")
    assert (campaign.file.news, rescued_beside(campaign.path)) == (None, [])
    campaign.undo()
    campaign.undo()
    assert names(campaign) == []


def test_a_file_that_only_adds_needs_no_rescue(campaign, kessa):
    overwrite(campaign.path, from_another_computer(campaign.path, lambda other: add(other, "Tolo")))
    settle(campaign)
    assert [each.name for each in everyone(campaign)] == ["Kessa", "Tolo"]
    assert rescued_beside(campaign.path) == []


def test_an_evening_on_another_computer_leaves_one_rescued_file(campaign, kessa):
    for turn in "12345":
        theirs = from_another_computer(campaign.path, lambda other, n=turn: write_notes(other, kessa, n))
        overwrite(campaign.path, theirs)
        settle(campaign)
        assert character(campaign, kessa).notes == turn
    assert len(rescued_beside(campaign.path)) == 1


@pytest.mark.parametrize("rest", [b"", b"\0"], ids=["cut short", "not filled in yet"])
def test_a_half_copied_file_is_waited_for(campaign, kessa, rest):
    theirs = from_another_computer(campaign.path, lambda other: add(other, "Tolo"))
    for arrived in (0, 100, len(theirs) // 2, len(theirs) - 5000):
        overwrite(campaign.path, half := theirs[:arrived] + rest * (len(theirs) - arrived))
        settle(campaign)
        with pytest.raises(Refusal, match="half copied or damaged"):
            add(campaign, "Brakka")
        assert (names(campaign), campaign.damage, campaign.path.read_bytes()) == (["Kessa"], None, half)
    overwrite(campaign.path, theirs)
    settle(campaign)
    assert names(campaign) == ["Kessa", "Tolo"]
    assert len(rescued_beside(campaign.path)) == 1


def test_a_file_of_version_1_is_backed_up_and_upgraded(tmp_path):
    old = HERE / "evening-1.rimward"
    with Campaign(Path(shutil.copy(old, tmp_path))) as campaign:
        add(campaign, "Only here")
        overwrite(campaign.path, old.read_bytes())
        settle(campaign)
        assert "was upgraded" in campaign.file.news.words and campaign.upgrade.backup.exists()
        assert "Only here" not in names(campaign)
        add(campaign, "Later")
        assert_whole(campaign)
    with Campaign(*rescued_beside(campaign.path)) as kept:
        assert "Only here" in names(kept)


@pytest.mark.parametrize("cause", ["newer Rimward", "another campaign"])
def test_a_file_that_cannot_take_its_place_is_left_alone(campaign, kessa, make_campaign, cause):
    newer = bytearray(campaign.path.read_bytes())
    newer[63] = 99
    overwrite(
        campaign.path, theirs := newer if cause == "newer Rimward" else make_campaign().path.read_bytes()
    )
    with pytest.raises(Refusal, match=cause):
        add(campaign, "Tolo")
    first = campaign.path
    campaign.file.carry_on_elsewhere()
    add(campaign, "Tolo")
    assert ([campaign.path], first.read_bytes()) == (rescued_beside(first), theirs)
    assert (names(campaign), campaign.file.news) == (["Kessa", "Tolo"], None)
    campaign.undo()
    assert campaign.undo_name == "Add Kessa"


@moves_an_open_file
@pytest.mark.parametrize("go", [Path.unlink, lambda path: path.rename(path.with_name("moved"))])
def test_closing_rescues_a_campaign_whose_file_has_gone(campaign, kessa, go):
    expected = contents(campaign.path)
    go(campaign.path)
    campaign.close()
    assert [contents(each) for each in rescued_beside(campaign.path)] == [expected]
    assert not campaign.path.exists()


@moves_an_open_file
def test_play_goes_on_in_a_file_that_was_renamed(campaign, kessa):
    renamed = campaign.path.rename(campaign.path.with_name("Season two.rimward"))
    with pytest.raises(Refusal, match="was renamed to Season two"):
        add(campaign, "Tolo")
    campaign.file.carry_on_elsewhere()
    add(campaign, "Tolo")
    assert (campaign.path, len(contents(renamed)["character"])) == (renamed, 2)


@moves_an_open_file
def test_without_its_folder_it_is_rescued_among_the_campaigns(campaign, tmp_path):
    (drive := tmp_path / "drive").mkdir()
    with Campaign(Path(shutil.copy(campaign.path, drive))) as opened:
        add(opened, "Kessa")
        shutil.rmtree(drive)
    assert not drive.exists()
    with Campaign(*campaigns_folder().glob("*.rimward")) as kept:
        assert names(kept) == ["Kessa"]
