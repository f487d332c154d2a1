"""What is the GM's, or was not understood, stays with the GM."""

import json
from dataclasses import replace

import pytest

from rimward.exchange.scenario_file import stock_scenario, write_scenario
from rimward.json_values import to_json
from rimward.operations.characters import edit_character
from rimward.operations.exports import as_csv
from rimward.queries.characters import all_characters
from rimward.queries.library import library
from rimward.queries.vehicles import all_vehicles
from rimward.rules.players.sheet import player_sheet
from tests.helpers.files import BOMB, BOSS, PILOT, SKIFF, SLED, bring, named

SECRET = "sold the codes"


def shared(campaign):
    """All that players may get: sheets, and the library from which their things are copied."""
    return "".join(map(to_json, (*map(player_sheet, all_characters(campaign)), *list(library(campaign)))))


@pytest.mark.parametrize(
    "label",
    [
        *("GM notes", "DM Notes", "GM's note", "gm_notes", "GMNotes", "G.M. notes", "Notes (GM)", "GM only"),
        *("Secret", "Secrets", "Private", "Private notes", "Hidden", "Game Master notes", "Notes for the GM"),
    ],
)
def test_a_column_for_the_gm_is_the_gms_notes(campaign, label):
    assert bring(campaign, a_csv=f"Name,Notes,{label}\nKessa,Tall,{SECRET}").unclear == []
    kessa = named(campaign, "Kessa")
    assert (kessa.gm_notes, kessa.notes, kessa.import_notes) == (SECRET, "Tall", "")


@pytest.mark.parametrize(
    "text",
    [
        f"Name,Brawn,Secret motivation\nKessa,2,{SECRET}",
        f",,GM only,\nName,Brawn,Motivation,Notes\nKessa,2,Greed,{SECRET}",
        f",,,GM notes\nName,Brawn,Gear,\nKessa,2,Rope,{SECRET}",
        f"Name,Kessa\nBrawn,2\nGear,Rope\nGM notes,\n,{SECRET}",
        f"Name,Kessa\nBrawn,2\nGM only,\nStory,Spy\nNotes,{SECRET}",
    ],
)
def test_what_stands_under_a_heading_for_the_gm_is_too(campaign, text):
    bring(campaign, a_csv=text)
    assert SECRET in named(campaign, "Kessa").gm_notes and SECRET not in shared(campaign)


def test_a_title_is_no_such_heading(campaign):
    bring(campaign, a_csv="The hidden base\nName,Notes\nKessa,Tall")
    assert named(campaign, "Kessa").notes == "Tall"


def test_the_gms_own_notes_stay_when_the_column_changes_or_goes(campaign):
    bring(campaign, a_csv="Name,Brawn,GM notes\nKessa,2,Spy")
    edit_character(
        campaign, named(campaign, "Kessa").id, "notes", lambda old: replace(old, gm_notes="Spy. Ill")
    )
    bring(campaign, a_csv="Name,Brawn,GM notes\nKessa,2,Loyal")
    bring(campaign, a_csv="Name,Brawn\nKessa,2")
    assert (
        named(campaign, "Kessa").gm_notes.startswith("Loyal") and "Ill" in named(campaign, "Kessa").gm_notes
    )


def test_a_column_added_to_an_export_is_private_too(campaign):
    bring(campaign, a_csv="Name,Brawn\nKessa,2")
    header, row = as_csv(campaign, all_characters(campaign)).decode("utf-8-sig").splitlines()
    bring(campaign, b_csv=f"{header},GM notes,Home\n{row},{SECRET},Docks")
    assert (named(campaign, "Kessa").gm_notes, named(campaign, "Kessa").import_notes) == (
        SECRET,
        "Home: Docks",
    )


@pytest.mark.parametrize(
    "file",
    [
        {"a_csv": f"Name,Brawn,Plot\nKessa,2,{SECRET}"},
        {"a_csv": f"Name,Brawn,\nKessa,2,{SECRET}"},
        {"a_csv": f'Name,Weapons\nKessa,"Knife (Melee; Damage 3; Critical 3; {SECRET})"'},
        {"a_json": json.dumps([BOSS | {"plot": SECRET}])},
        {"a_json": json.dumps([BOSS | {"weapons": [BOMB | {"plot": SECRET}]}])},
        {"a_json": json.dumps([BOSS | {"talents": [{"name": "Sly", "plot": SECRET}]}])},
        {"a_json": json.dumps([BOSS | {"gear": [{"name": "Ring", "plot": SECRET}]}])},
        {"a_xml": PILOT.replace("<Duties>", f"<Plot>{SECRET}</Plot><Duties>")},
    ],
)
def test_what_was_not_understood_is_kept_and_reported_but_not_shared(campaign, file):
    report = bring(campaign, **file)
    (who,) = all_characters(campaign)
    assert SECRET in who.import_notes and SECRET in "".join(report.unclear)
    assert SECRET not in shared(campaign)


def test_nor_does_it_reach_the_library(campaign):
    report = bring(campaign, a_json=json.dumps([BOSS, BOMB | {"plot": SECRET, "critical": SECRET}]))
    assert SECRET in "".join(report.unclear) and SECRET not in shared(campaign)


@pytest.mark.parametrize(
    "file",
    [
        {"a_json": json.dumps([SLED | {"plot": SECRET}])},
        {"a_xml": SKIFF.replace("<Speed>", f"<Plot>{SECRET}</Plot><Speed>")},
    ],
)
def test_nor_a_vehicles_notes_or_a_scenario(campaign, tmp_path, file):
    bring(campaign, **file)
    (ship,) = all_vehicles(campaign)
    assert SECRET in ship.import_notes and SECRET not in ship.notes
    race = stock_scenario()
    write_scenario(
        path := tmp_path / "race.json",
        replace(race, field=(replace(race.field[0], vehicle=ship), *race.field[1:])),
    )
    assert SECRET not in path.read_text(encoding="utf-8")
