from dataclasses import replace
from random import Random

import pytest

from rimward.queries.campaigns import rulebook
from rimward.rules.characters.item import ItemKind
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.ranges import Range
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.additions import additions
from rimward.rules.mechanisms.choices import Choices
from rimward.rules.mechanisms.cost import Cost, Uses
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.mending import edited, mended, why_idle
from rimward.rules.mechanisms.place import Bearer, Place
from rimward.rules.mechanisms.rule import Amount, Lasting, Per, Rule, Until, Whom
from rimward.rules.mechanisms.when import Fact, Moment, When
from rimward.rules.mechanisms.words import rule_words
from tests.helpers.stock_rules import RULED, place_of

OF_ITEMS = (Bearer.ITEM, Bearer.ATTACHMENT, Bearer.MOD)


@pytest.fixture
def book(campaign):
    return rulebook(campaign)


def places(book):
    return [
        Place(book, each, (), kind) for each in Bearer for kind in (ItemKind if each in OF_ITEMS else [None])
    ]


def test_every_built_in_rule_is_among_the_choices(book):
    for table, key in RULED:
        place = place_of(book, table, key)
        added = {each.rules[0].does for each in additions(place)}
        for rule in place.rules:
            choices = Choices(place, rule)
            assert rule.does in added, key
            assert rule.what in (choices.whats or [rule.what]), key
            assert (mended(place, rule), why_idle(place, rule)) == (rule, ""), key


def test_everything_that_a_rule_can_do_can_be_added_somewhere(book, make_campaign):
    every = [*places(book), Place(rulebook(make_campaign(GameKey.D20)), Bearer.EFFECT)]
    assert {each.rules[0].does for place in every for each in additions(place)} == {*Change, *Does}


def any_edit(random, rule):
    """A change to one part, whether or not it is on offer."""
    when, cost, pick = rule.when, rule.cost, lambda values: random.choice(list(values))
    amount = Amount(1, pick(Per), pick(["", "BR", "COOL"]))
    left = When(pick(Moment), needs=(pick(Fact),), skills=("COOL",))
    return replace(
        rule,
        **pick(
            [
                {"when": replace(when, moment=pick(Moment))},
                {"when": replace(when, needs=(*when.needs, pick(Fact)))},
                {"when": replace(when, skills=("COOL",), ranges=(Range.LONG,), chosen=True)},
                {"when": replace(when, situation=pick(["", "at night"]))},
                {"cost": replace(cost, strain=pick([0, 1]), each=True, uses=pick(Uses))},
                {"cost": replace(cost, symbols=pick(["", "aa", "t", "l"]))},
                {"whom": pick(Whom), "people": amount},
                {"lasts": Lasting(pick(Until), amount, pick([None, left]))},
                {"amount": amount},
            ]
        ),
    )


def test_any_run_of_edits_leaves_a_rule_whose_parts_are_all_on_offer(book):
    random = Random(1)
    for place in places(book):
        for addition in additions(place):
            rule = addition.rules[0]
            for _ in range(8):
                rule = edited(place, rule, any_edit(random, rule))
                choices = Choices(place, rule)
                assert mended(place, rule) == rule
                assert set(choices.required_facts) <= set(rule.when.needs) <= set(choices.facts)
                assert rule.when.moment in choices.moments and rule.whom in choices.whoms
                assert rule_words(rule, book)


@pytest.mark.parametrize("moment", Moment)
def test_others_and_symbols_come_only_with_the_moments_that_have_them(book, moment):
    choices = Choices(Place(book, Bearer.TALENT), Rule(Change.BOOST, when=When(moment)))
    assert (Whom.ALLIES in choices.whoms) == (moment in (Moment.USE, Moment.AFTER, Moment.HIT))
    assert any(choices.symbols) == (moment in (Moment.AFTER, Moment.HIT))


def test_an_item_keeps_no_count_of_uses_and_holds_no_die(book):
    rule = Rule(
        Change.BOOST, when=When(needs=(Fact.COMMITTED, Fact.THIS_WEAPON)), cost=Cost(uses=Uses.SESSION)
    )
    assert mended(Place(book, Bearer.ITEM, kind=ItemKind.GEAR), rule) == Rule(Change.BOOST)


def test_of_two_facts_that_exclude_each_other_the_later_stays(book):
    rule = Rule(Change.BOOST, when=When(needs=(Fact.MELEE, Fact.AT_DROID, Fact.RANGED)))
    assert mended(Place(book, Bearer.TALENT), rule).when.needs == (Fact.AT_DROID, Fact.RANGED)


def test_a_rule_that_is_used_from_the_sheet_waits_for_its_skill_and_can_go_back(book):
    place, own = Place(book, Bearer.TALENT), Rule(Change.BOOST, when=When(skills=("STEAL",)))
    used = edited(place, own, replace(own, when=replace(own.when, moment=Moment.USE)))
    assert rule_words(used, book) == "+1 Boost on the next check of Stealth"
    assert edited(place, used, replace(used, when=When())).lasts is None


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        (Rule(Change.BOOST, Amount(0)), "amount of 0"),
        (Rule(Does.RECOVER, when=When(Moment.AFTER, needs=(Fact.JOINED,))), "a part in the roll"),
        (Rule(Does.MORE_USES), "limit on its uses"),
        (Rule(Change.BOOST, when=When(needs=(Fact.THIS_WEAPON,))), "for a weapon"),
    ],
)
def test_what_no_choice_can_prevent_is_said(book, rule, why):
    assert why in why_idle(Place(book, Bearer.TALENT, (rule,)), rule)
