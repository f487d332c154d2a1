from dataclasses import replace
from datetime import date

import pytest

from rimward.operations.campaigns import change_rules
from rimward.operations.characters import add_character, edit_character
from rimward.operations.library import save_library_entry
from rimward.operations.vehicles import edit_vehicle
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters
from rimward.queries.library import library_talents
from rimward.queries.vehicles import all_vehicles
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry, earned
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.modifier import Change
from rimward.rules.mechanisms.rule import on_checks
from tests.helpers.files import ADVERSARIES, PILOT, ROWS, SKIFF, TALENTS, bring, named

EVERYTHING = {"a_xml": PILOT, "b_xml": TALENTS, "c_xml": SKIFF, "d_json": ADVERSARIES, "e_csv": ROWS}


def change(campaign, **changes):
    return edit_character(
        campaign, named(campaign, "Zoë Marr").id, "sheet", lambda old: replace(old, **changes)
    )


def test_a_second_import_changes_nothing_and_one_undo_takes_all_back(campaign):
    book = rulebook(campaign)
    bring(campaign, **EVERYTHING)
    assert not bring(campaign, **EVERYTHING).changed
    campaign.undo()
    assert (all_characters(campaign), library_talents(campaign), rulebook(campaign)) == ((), (), book)
    assert campaign.undo_name is None


def test_a_newer_file_keeps_what_was_added_here(campaign):
    bring(campaign, a_xml=PILOT)
    old = named(campaign, "Zoë Marr")
    boost = (on_checks(Change.BOOST),)
    ours = change(
        campaign,
        wounds=4,
        strain=2,
        effects=(Effect("Limp", severity=2),),
        gm_notes="A spy",
        story="Left home. Owes money.",
        adjustments={Stat.SOAK: 1},
        talents=(replace(old.talents[0], own_rules=boost), Talent("Lucky")),
        items=(*old.items, Item("Rope")),
    )
    newer = PILOT.replace("<Key>SLY</Key>", "<Key>HARDY</Key><Purchased>true</Purchased>")
    newer = newer.replace("Left home.", "Came back.").replace("<ItemKey>COAT", "<ItemKey>CAPE")
    assert bring(campaign, a_xml=newer).updated == ["Zoë Marr"]
    now = named(campaign, "Zoë Marr")
    for field in ("wounds", "strain", "effects", "gm_notes", "adjustments"):
        assert getattr(now, field) == getattr(ours, field)
    assert [(each.name, each.ranks, each.rules) for each in now.talents] == [
        ("HARDY", 3, boost),
        ("Lucky", 1, ()),
    ]
    assert ([each.name for each in now.items], now.story) == (["CAPE", "Rope"], "Came back.\n\nOwes money.")


def test_a_talent_entered_in_both_places_is_there_once(campaign):
    bring(campaign, a_xml=PILOT)
    change(campaign, talents=(*named(campaign, "Zoë Marr").talents, Talent("Sly")))
    bring(campaign, a_xml=PILOT.replace("<Key>SLY</Key>", "<Key>SLY</Key><Purchased>true</Purchased>"))
    assert len(named(campaign, "Zoë Marr").talents) == 2


@pytest.mark.parametrize(("in_file", "total"), [(100, 115), (110, 115), (115, 115), (140, 140)])
def test_xp_awarded_here_and_entered_there_counts_once(campaign, in_file, total):
    bring(campaign, a_xml=PILOT)
    change(campaign, ledger=(*named(campaign, "Zoë Marr").ledger, LedgerEntry(date(2021, 1, 1), 15)))
    for _ in range(2):
        bring(campaign, a_xml=PILOT.replace(">100<", f">{in_file}<"))
        assert earned(named(campaign, "Zoë Marr").ledger) == total


def test_a_value_that_both_sides_changed_is_reported_with_both(campaign):
    bring(campaign, a_xml=PILOT)
    change(campaign, ranks={"COOL": 5, "CYBER": 1}, credits=30, concept="Courier")
    newer = PILOT.replace("<PurchasedRanks>4<", "<PurchasedRanks>3<").replace("Left home.", "Came back.")
    report = bring(campaign, a_xml=newer.replace("<Duties>", "<Credits>70</Credits><Duties>"))
    assert report.replaced == [
        "Zoë Marr · Cool: was 5 here, is now 3",
        "Zoë Marr · Credits: was 30 here, is now 70",
    ]


def test_what_the_file_dropped_and_was_changed_here_is_reported_as_not_taken(campaign):
    bring(campaign, a_xml=PILOT)
    change(campaign, items=(replace(named(campaign, "Zoë Marr").items[0], count=2),))
    report = bring(campaign, a_xml=PILOT.replace("<ItemKey>COAT", "<ItemKey>CAPE"))
    assert report.not_taken == ["Zoë Marr · Gear COAT: 2 here, none in the file"]


def test_vehicles_and_the_library_are_reported_too(campaign):
    bring(campaign, a_xml=SKIFF, b_xml=TALENTS)
    edit_vehicle(campaign, all_vehicles(campaign)[0].id, "speed", lambda old: replace(old, speed=5))
    save_library_entry(campaign, replace(library_talents(campaign)[0], name="Tough"))
    report = bring(
        campaign, a_xml=SKIFF.replace("<Speed>3", "<Speed>4"), b_xml=TALENTS.replace("Hardy", "Stout")
    )
    assert report.replaced == [
        "Stout in the library · Name: was “Tough” here, is now “Stout”",
        "Skiff · Speed: was 5 here, is now 4",
    ]


def test_a_sheet_that_came_another_way_has_each_replaced_value_reported(make_campaign):
    bring(players := make_campaign(), a_xml=PILOT)
    change_rules(campaign := make_campaign(), rulebook(players))
    add_character(campaign, replace(named(players, "Zoë Marr"), credits=30, story="Mine."))
    assert bring(campaign, a_xml=PILOT).replaced == [
        "Zoë Marr · Credits: was 30 here, is now 0",
        "Zoë Marr · Story: was “Mine.” here, is now “Left home. Mine.”",
    ]


def test_notes_on_what_is_understood_by_now_go(campaign):
    bring(campaign, a_csv="Name,Brawn\nKessa,three")
    bring(campaign, a_csv="Name,Brawn\nKessa,3")
    assert named(campaign, "Kessa").import_notes == ""
