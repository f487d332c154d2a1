"""Other people's files, which are kept beside the checkout."""

import json
from pathlib import Path

import pytest

from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters
from rimward.queries.vehicles import vehicles
from rimward.rules.characters import totals
from rimward.rules.characters.sheet import usual_characteristic
from rimward.rules.characters.stats import Stat
from tests.helpers.files import bring, named

SAMPLES = Path(__file__).parents[3] / "shared" / "import" / "samples"
if not SAMPLES.is_dir():
    pytest.skip("the real sample files are not beside the checkout", allow_module_level=True)
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))["files"]


def check(campaign, entry):
    book, who = rulebook(campaign), named(campaign, entry["name"])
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
    for entry in EXPECTED[file]["entries"]:
        check(campaign, entry)


def test_the_values_hold_with_the_data_files_and_after_a_second_import(campaign):
    bring(campaign, SAMPLES)
    assert len(all_characters(campaign)) == sum(each["count"] for each in EXPECTED.values())
    assert len(vehicles(campaign)) == 21
    assert not bring(campaign, SAMPLES).changed
    for file in EXPECTED.values():
        for entry in file["entries"]:
            check(campaign, entry)
