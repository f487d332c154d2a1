from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rimward.errors import Refusal
from rimward.operations import characters as change
from rimward.operations.campaigns import change_rules
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import all_characters, character, party, portrait, roster, scene
from rimward.rules.characters.character import Kind
from rimward.rules.games import GameKey
from tests.helpers.fixtures import add


@pytest.mark.parametrize(
    ("name", "sheet", "cause"),
    [
        (" \n", {}, "empty"),
        ("\u200b", {}, "empty"),
        ("x" * 81, {}, "at most 80"),
        ("a\0b", {}, "cannot be stored"),
        ("a\ud800", {}, "cannot be stored"),
        ("A", {"BR": 11}, "Brawn"),
        ("A", {"ranks": {"COOL": -1}}, "Cool"),
        ("A", {"ranks": {"NAV": 1}}, "no skill"),
        ("A", {"level": 21}, "level"),
    ],
    ids=range(9),
)
def test_a_bad_character_is_refused(campaign, name, sheet, cause):
    with pytest.raises(Refusal, match=cause):
        add(campaign, name, **sheet)
    assert (roster(campaign), campaign.undo_name) == ((), None)


def test_search_ignores_case_and_accents_and_takes_signs_as_text(campaign):
    for name, kind in (("Zoë Varn", Kind.PC), ("100% Droid", Kind.RIVAL), ("Brak", Kind.PC)):
        add(campaign, name, kind)
    found = {words: [each.name for each in roster(campaign, words)] for words in ("", "varn ZOE", "%", "_")}
    assert found == {
        "": ["Brak", "Zoë Varn", "100% Droid"],
        "varn ZOE": ["Zoë Varn"],
        "%": ["100% Droid"],
        "_": [],
    }


def test_a_duplicate_has_its_own_name_and_sheet(campaign):
    guard = add(campaign, "Guard", Kind.MINION, ranks={"MELEE": 1})
    change.set_portrait(campaign, guard, b"face")
    second = change.duplicate_character(campaign, guard)
    third = change.duplicate_character(campaign, second.id)
    change.set_rank(campaign, third.id, "MELEE", 2)
    sheets = {each.name: each.ranks["MELEE"] for each in all_characters(campaign)}
    assert (sheets, portrait(campaign, third.id)) == ({"Guard": 1, "Guard 2": 1, "Guard 3": 2}, b"face")


def test_an_edit_leaves_a_character_in_the_scene(campaign):
    guard = add(campaign, "Guard", Kind.RIVAL)
    change.set_in_scene(campaign, guard, True)
    change.set_rank(campaign, guard, "MELEE", 2)
    assert ([each.id for each in scene(campaign)], party(campaign)) == ([guard], ())


def test_a_level_opens_a_bubble(make_campaign):
    campaign = make_campaign(gated=True)
    kessa = add(campaign, "Kessa", ranks={"ASTRO": 2})
    with pytest.raises(Refusal, match="Astrogation 3 opens at level 2; Kessa is level 1"):
        change.set_rank(campaign, kessa, "ASTRO", 3)
    change.set_level(campaign, kessa, 2)
    change.set_rank(campaign, kessa, "ASTRO", 3)
    assert character(campaign, kessa).ranks == {"ASTRO": 3}


def test_lowering_a_level_needs_consent_and_is_one_step(make_campaign):
    campaign = make_campaign(GameKey.D20)
    ana = add(campaign, "Ana", level=10, ranks={"NAV": 4, "MED": 1})
    before = character(campaign, ana)
    with pytest.raises(Refusal):
        change.set_level(campaign, ana, 5)
    change.set_level(campaign, ana, 5, empty_bubbles=True)
    assert character(campaign, ana).ranks == {"NAV": 2, "MED": 1}
    campaign.undo()
    assert character(campaign, ana) == before


def test_switching_the_gate_on_raises_levels_and_says_so(campaign):
    kessa = add(campaign, "Kessa", ranks={"ASTRO": 7})
    add(campaign, "Tolo")
    (said,) = change_rules(campaign, replace(rulebook(campaign), gated=True))
    assert said.startswith("Kessa is now level 4")
    assert (character(campaign, kessa).ranks, roster(campaign)[0].subtitle) == ({"ASTRO": 7}, "Level 4")


def test_a_removed_skill_leaves_every_sheet(campaign):
    kessa = add(campaign, "Kessa", ranks={"ASTRO": 2, "COOL": 1})
    change.link_skill(campaign, kessa, "ASTRO", "CUN")
    book = rulebook(campaign)
    change_rules(campaign, replace(book, skills=tuple(each for each in book.skills if each.key != "ASTRO")))
    assert (character(campaign, kessa).ranks, character(campaign, kessa).linked) == ({"COOL": 1}, {})


@pytest.mark.parametrize("game", GameKey)
def test_no_run_of_operations_gets_round_the_gate(make_campaign, game):
    campaign, random = make_campaign(game, gated=True), Random(game)

    def renumber(*_):
        bubbles = tuple(sorted(random.choices(range(1, 21), k=random.randint(1, 6))))
        before = [each.ranks for each in all_characters(campaign)]
        change_rules(campaign, replace(rulebook(campaign), bubbles=bubbles, gated=random.random() < 0.8))
        assert [each.ranks for each in all_characters(campaign)] == before

    operations = [
        lambda who, level, rank: add(campaign, "New", level=level, ranks={"ATHL": rank}),
        lambda who, level, rank: change.set_rank(campaign, who, "MED", rank),
        lambda who, level, rank: change.set_level(campaign, who, level, empty_bubbles=rank % 2),
        lambda who, level, rank: change.edit_character(
            campaign, who, "sheet", lambda old: replace(old, level=level, ranks={"GUNN": rank})
        ),
        lambda who, *_: change.duplicate_character(campaign, who),
        lambda *_: campaign.undo(),
        lambda *_: campaign.redo(),
        renumber,
    ]
    for _ in range(200):
        who = random.choice([each.id for each in roster(campaign)] or [add(campaign, "First")])
        with suppress(Refusal):
            random.choice(operations)(who, random.randint(0, 21), random.randint(0, 11))
        book = rulebook(campaign)
        for each in all_characters(campaign) if book.gated else ():
            filled = book.bubbles[: max(each.ranks.values(), default=0)]
            assert all(number <= each.level for number in filled)
