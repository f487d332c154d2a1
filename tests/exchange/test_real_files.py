"""Other people's files, which are kept beside the checkout."""

import json
from dataclasses import replace

import pytest

from rimward.exchange.importers.differences import Differences
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters
from rimward.queries.library import sheet_updates
from rimward.queries.vehicles import all_vehicles
from rimward.rules.characters import totals
from rimward.rules.characters.ledger import available
from rimward.rules.characters.sheet import usual_characteristic
from rimward.rules.characters.stats import Stat
from tests.helpers.files import SAMPLES, bring, named

if not SAMPLES.is_dir():
    pytest.skip("the real sample files are not beside the checkout", allow_module_level=True)
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))["files"]


def check(campaign, entries):
    book, sheets = rulebook(campaign), all_characters(campaign)
    for entry in entries:
        (who,) = (each for each in sheets if each.name == entry["name"])
        check_sheet(book, who, entry)


def check_sheet(book, who, entry):
    assert who.kind == {"Character": "pc", "": "rival"}.get(entry["type"], entry["type"].lower())
    scores = {each.name: totals.characteristic(who, each.key).value for each in book.characteristics}
    assert scores == entry["characteristics"]
    assert {book.skill[key].name: rank for key, rank in who.ranks.items()} == entry["skills"]
    assert {book.skill[key].name for key in who.group_skills} == set(entry.get("group_skills", ()))
    for stat in (Stat.WOUND_THRESHOLD, Stat.STRAIN_THRESHOLD, Stat.SOAK):
        assert totals.stat(who, stat).value == (entry[stat] or 0)
    for name, characteristic in entry.get("characteristic_overrides", {}).items():
        (key,) = (each.key for each in book.skills if each.name == name)
        assert book.characteristic[usual_characteristic(who, book, key)].name == characteristic
    for name, rank in entry.get("unrecognised_skills", {}).items():
        assert f"{name}: {rank}" in who.import_notes


@pytest.mark.parametrize("file", EXPECTED)
def test_a_real_file_gives_the_expected_values(campaign, file):
    assert len(bring(campaign, SAMPLES / file).added) == EXPECTED[file]["count"]
    check(campaign, EXPECTED[file]["entries"])


def test_the_values_hold_with_the_data_files_and_after_a_second_import(campaign):
    bring(campaign, SAMPLES)
    assert len(all_characters(campaign)) == sum(each["count"] for each in EXPECTED.values())
    assert len(all_vehicles(campaign)) == 21
    assert not bring(campaign, SAMPLES).changed
    check(campaign, [entry for file in EXPECTED.values() for entry in file["entries"]])


def test_hyperdrives_export_has_its_totals_its_trees_and_its_xp(campaign):
    bring(campaign, SAMPLES.with_name("data") / "hyperdrive.json")
    who = named(campaign, "hyperdrive")
    stats = (Stat.WOUND_THRESHOLD, Stat.STRAIN_THRESHOLD, Stat.SOAK, Stat.FORCE_RATING)
    assert [totals.stat(who, each).value for each in stats] == [18, 13, 4, 1]
    assert (totals.characteristic(who, "BR").value, available(who.ledger)) == (3, -215)
    assert [(each.name, len(each.owned)) for each in who.trees] == [
        ("Steel Hand Adept", 7),
        ("Death Watch Warrior", 3),
    ]


def test_the_whole_data_set_completes_the_real_characters_as_if_it_had_come_first(make_campaign):
    data, files = (
        SAMPLES.with_name("data") / "oggdude-data-set.zip",
        [SAMPLES / "oggdude" / "ti-da.xml", SAMPLES.with_name("data") / "hyperdrive.json"],
    )
    first, last = make_campaign(), make_campaign()
    for campaign, order in ((first, ([data], files)), (last, (files, [data]))):
        for paths in order:
            bring(campaign, *paths)
    for name in ("Ti'Da", "hyperdrive"):
        one, other = named(first, name), named(last, name)
        assert Differences(one, replace(other, id=one.id), rulebook(first)).all == []
        assert all(each.has_links for each in named(last, name).trees)
        assert sheet_updates(last, named(last, name).id) == []
