import json
import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.exchange.own_csv import characters_csv
from rimward.exchange.own_json import characters_json
from rimward.queries.characters import all_characters
from rimward.rules.characters.character import Character
from rimward.rules.games import GameKey
from rimward.storage.stock import stock_rulebook
from tests.helpers import files
from tests.helpers.files import bring

BOOK = stock_rulebook(GameKey.NARRATIVE)
KESSA = Character("Kessa", id="k", ranks={"COOL": 1})
TEXTS = [
    *(("a_xml", each) for each in (files.PILOT, files.TALENTS, files.ARMOUR, files.GUARD, files.SKIFF)),
    *(("a_csv", each) for each in (files.ROWS, files.COLUMNS, characters_csv(BOOK, [KESSA]).decode())),
    ("a_json", files.ADVERSARIES),
    ("a_json", characters_json(BOOK, [KESSA], {}).decode()),
]
ODD = st.sampled_from(
    ["", " ", "-1", "99", "9" * 30, "1.5", "x" * 200, "\u200b", "Name", "true", "(", ",", "²"]
)
KEYS = st.sampled_from(["name", "fore", "damage", "Brawn", "Silhouette", "Cool", "qualities", "defence", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ODD | st.sampled_from(["\0", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)
fuzz = settings(
    derandomize=True, deadline=None, max_examples=200, database=None, suppress_health_check=list(HealthCheck)
)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a_xml", lambda: '<!DOCTYPE a [<!ENTITY e "x">]><Character>&e;</Character>', "entities"),
        ("a_xml", lambda: "<a>" * 60, "50 levels"),
        ("a_xml", lambda: files.PILOT[:300], "XML is broken"),
        ("a_xml", lambda: "<Character><Name>Elf</Name></Character>", "not one of OggDude's"),
        ("a_json", lambda: "[" * 60 + "]" * 60, "50 levels"),
        ("a_json", lambda: "[" * 100_000, "50 levels"),
        ("a_json", lambda: files.ADVERSARIES[:-9], "JSON is broken"),
        ("a_json", lambda: json.dumps([files.BOMB] * 20_001), "20,000 entries"),
        ("a_json", lambda: '{"format": "rimward-characters", "version": 99}', "newer Rimward"),
        ("a_csv", lambda: files.ROWS + '"Open,Rival', "line 4"),
        ("a_csv", lambda: "Date,Amount\n1,2", "Name label"),
        ("a_csv", lambda: "Name,Type,Rimward sheet\nA,PC,rw1:AAAA", "damaged"),
        ("a_csv", lambda: b"\x89PNG\0\0\0\x81", "not a text file"),
        ("a_csv", lambda: "Name,Brawn\n" + "A,2\n" * 25_000, "25,000 rows"),
        ("a_csv", lambda: "Name,Brawn\nA,2\n" * 1001, "1,000 tables"),
        ("a_csv", lambda: b"", "empty"),
        ("a_csv", lambda: b"x" * 50_000_001, "50 MB"),
    ],
)
def test_a_bad_file_is_named_with_its_cause_and_nothing_changes(campaign, name, make, cause):
    with pytest.raises(Refusal, match=f"Cannot import a\\..*{cause}"):
        bring(campaign, good_csv=files.ROWS, **{name: make()})
    assert (all_characters(campaign), campaign.undo_name) == ((), None)


def imports_twice_or_refuses(campaign, **file):
    with suppress(Refusal):
        bring(campaign, **file)
        sheets = all_characters(campaign)
        bring(campaign, **file)
        assert all_characters(campaign) == sheets
    while campaign.undo_name:
        campaign.undo()


@fuzz
@given(st.sampled_from(TEXTS), st.data())
def test_any_damage_to_a_file_gives_a_result_or_a_refusal(campaign, file, data):
    name, text = file
    for _ in range(data.draw(st.integers(1, 3))):
        spots = list(re.finditer(r"(?<=>)[^<\n]+" if name == "a_xml" else r"\w+", text))
        spot = spots[data.draw(st.integers(0, len(spots) - 1))]
        text = text[: spot.start()] + data.draw(ODD) + text[spot.end() :]
    imports_twice_or_refuses(campaign, **{name: text})


@fuzz
@given(st.sampled_from([files.BOSS, files.BOMB, files.SLED]), st.data())
def test_any_json_value_in_any_field_gives_a_result_or_a_refusal(campaign, entry, data):
    changes = data.draw(st.dictionaries(st.sampled_from([*entry, "info", "tags"]), VALUES, max_size=3))
    imports_twice_or_refuses(campaign, a_json=json.dumps([entry | changes]))
