"""NPCs from a tier and a few words."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rimward.errors import Refusal
from rimward.rules.characters import gate, totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.games import GameKey
from rimward.rules.npcs.making import make_npc, names_for
from rimward.rules.npcs.names import name_lists
from rimward.rules.npcs.wish import Vocabulary, with_tier
from rimward.rules.text import spelling
from rimward.storage.stock import stock_rulebook

WORDS = {game: Vocabulary(book := stock_rulebook(game), built_in(book.game)) for game in GameKey}
NARRATIVE, D20 = WORDS[GameKey.NARRATIVE], WORDS[GameKey.D20]


def made(text, words=NARRATIVE):
    return make_npc(words.read(text), words, "NPC")


def test_a_rival_of_a_species():
    who = made("rival rodian slicer")
    assert (who.kind, who.species_key, who.concept) == (Kind.RIVAL, "ROD", "Rodian slicer")
    assert who.characteristics == {"BR": 2, "AG": 3, "INT": 3, "CUN": 3, "WIL": 1, "PR": 2}
    assert (who.ranks["COMP"], totals.stat(who, Stat.WOUND_THRESHOLD).value) == (2, 12)
    assert {"Holdout blaster", "Slicer gear"} <= {each.name for each in who.items}


def test_a_group_of_minions():
    who = made("4 minion dock thugs")
    assert (who.kind, who.group_size, who.ranks) == (Kind.MINION, 4, {})
    assert (totals.rank(who, "MELEE"), totals.rank(who, "ATHL"), totals.wound_limit(who)) == (3, 3, 20)
    assert (made("spies").group_size, made("two thieves").group_size, made("boss").kind) == (3, 2, Kind.RIVAL)


def test_quirks_skills_and_things_count_and_the_rest_is_named():
    text = "a grumpy veteran guard with a vibrosword and medicine, from Ryloth"
    who = made(text)
    assert NARRATIVE.read(text).unused == ["grumpy", "from", "Ryloth"]
    assert [each.name for each in who.items if each.weapon] == ["Vibrosword"]
    assert (who.ranks["MED"], who.ranks["MELEE"]) == (3, 3)
    assert not any(each.weapon for each in made("unarmed guard").items)


def test_the_d20_game_goes_by_levels():
    who = made("3 level 6 guards", D20)
    assert (who.kind, who.level, who.group_size, who.concept) == (Kind.RIVAL, 6, 1, "Guard")
    assert sum(who.ranks.values()) == gate.expertise_picks(D20.book, 6)
    assert [made(f"{tier} pilot", D20).level for tier in ("minion", "rival", "nemesis")] == [1, 4, 8]


@pytest.mark.parametrize("words", WORDS.values(), ids=WORDS)
def test_every_row_of_the_table_is_whole_and_can_be_rolled(words):
    spoken = [spelling(word) for each in (*words.table.roles, *words.table.quirks) for word in each.words]
    assert len(spoken) == len(set(spoken))
    for each in (*words.table.roles, *words.table.quirks):
        assert all(spelling(name) in words.items for name in each.items)
        assert not any(Talent(name).key.startswith("own:") for name in each.talents)
        assert set(each.characteristics) <= set(words.book.characteristic)
    for role in words.table.roles:
        assert set(role.skills) <= set(words.book.skill)
        for tier in words.table.tiers:
            who = made(f"{tier.kind} {role.words[0]}", words)
            weapons = [each.weapon.skill for each in who.items if each.weapon]
            assert totals.stat(who, Stat.WOUND_THRESHOLD).value > 2
            assert tier.kind is Kind.MINION or set(weapons[:1]) <= set(who.ranks)


def test_skills_that_the_campaign_dropped_are_left_out():
    book = replace(NARRATIVE.book, skills=tuple(each for each in NARRATIVE.book.skills if each.key != "COMP"))
    assert made("slicer", Vocabulary(book, built_in(book.game))).ranks["SKUL"] == 2


@pytest.mark.parametrize("text", ["0 guards", "100 minions", "13 rivals", "level 21 guard", "x" * 81])
def test_too_much_is_refused(text):
    with pytest.raises(Refusal, match=r"must be from|at most"):
        NARRATIVE.read(text)


def test_names_suit_the_species_and_differ():
    names = names_for(
        NARRATIVE.read("12 rival wookiees"), NARRATIVE, Random(1), ["Burrhuk"], is_first_offer=True
    )
    wookiees = next(each.given for each in name_lists().lists if "Wookiee" in each.species)
    assert len(set(names)) == 12
    assert set(names) <= set(wookiees) - {"Burrhuk"}


def test_a_tier_replaces_the_one_in_the_words():
    assert with_tier("2 rivals level 3 guard", Kind.NEMESIS) == "2 nemesis guard"


_SOME = (
    "2 minion rival nemesis droid wookiee small green big dim beast thugs unarmed lightsaber cool with é ²"
)


@given(st.sampled_from(list(WORDS.values())), st.lists(st.sampled_from(_SOME.split()), max_size=7))
def test_any_words_give_somebody_who_stands(words, typed):
    wish = words.read(" ".join(typed))
    for name in names_for(wish, words, Random(1), [], is_first_offer=False):
        assert totals.standing(make_npc(wish, words, name)) >= 1
