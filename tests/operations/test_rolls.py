from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations.amendments import add_forgotten_die, enter_again, reroll_die
from rimward.operations.characters import delete_character, link_skill
from rimward.operations.log import add_note, set_note
from rimward.operations.rolls import roll_check, roll_free, roll_group
from rimward.queries.checks import check_odds, ready_check
from rimward.queries.log import children, latest
from rimward.rules.checks.assistance import Help, Lends
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.outcome import outcome
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.games import D20, NARRATIVE, GameKey
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import parse_pool
from rimward.rules.rolling.roll import Thrown
from rimward.rules.rolling.tally import Tally
from rimward.rules.rolling.throwing import Throwing
from rimward.storage.campaign import Campaign
from tests.helpers.fixtures import add


@pytest.fixture
def plan(campaign):
    """The pilot's Average Astrogation check, with the droid's help."""
    pilot, droid = (
        add(campaign, "Kessa", INT=2, ranks={"ASTRO": 3}),
        add(campaign, "Tolo", INT=3, ranks={"ASTRO": 1}),
    )
    return CheckPlan(Approach(pilot, "ASTRO"), 2, helpers=(droid,))


def pool(campaign, plan):
    return str(ready_check(campaign, plan).pools[0].pool)


def test_an_assisted_check_outlives_its_characters_and_the_program(campaign, dice, plan):
    assert check_odds(campaign, ready_check(campaign, plan)).success == 5153 / 6912
    dice.load("yyypp", "x ss a f tt")
    entry = roll_check(campaign, plan)
    for who in plan.cast:
        delete_character(campaign, who)
    campaign.close()
    with Campaign(campaign.path) as again:
        assert latest(again, 9) == (entry,)
    (attempt,) = entry.record.attempts
    assert (entry.title, entry.record.against, attempt.helpers) == (
        "Kessa · Astrogation",
        "Average",
        ("Tolo",),
    )
    assert attempt.roll.showing == ["x", "ss", "a", "f", "tt"]
    assert attempt.roll.tally == Tally(2, -1, 1)


def test_the_gm_can_take_the_boost_refuse_help_or_swap_the_roles(campaign, plan):
    assert pool(campaign, replace(plan, help=Help(Lends.BOOST))) == "yygbpp"
    assert pool(campaign, replace(plan, help=Help(Lends.NOTHING))) == "yygpp"
    swapped = plan.led_by(plan.helpers[0])
    assert (swapped.cast, pool(campaign, swapped)) == (plan.cast[::-1], "yyypp")


def test_a_helper_higher_in_both_is_offered_the_lead(campaign, plan):
    ace = add(campaign, "Ace", INT=4, ranks={"ASTRO": 4})
    assert ready_check(campaign, plan).better_leader is None
    assert ready_check(campaign, plan.with_helpers((*plan.helpers, ace))).better_leader == ace


def test_another_characteristic_once_always_or_alone(campaign):
    who = add(campaign, "Brak", BR=4, WIL=1, ranks={"COERC": 2})
    assert pool(campaign, CheckPlan(Approach(who, "COERC"))) == "yg"
    assert pool(campaign, CheckPlan(Approach(who, "COERC", "BR"))) == "yygg"
    assert pool(campaign, CheckPlan(Approach(who, None, "BR"))) == "gggg"
    link_skill(campaign, who, "COERC", "BR")
    assert pool(campaign, CheckPlan(Approach(who, "COERC"))) == "yygg"


def test_only_the_active_character_rolls_a_narrative_opposed_check(campaign, plan):
    entry = roll_check(campaign, replace(plan, opponent=Approach(Extra("Guard", 2, 3), "VIGIL")))
    assert [str(roll.pool) for roll in entry.record.rolls] == ["yyyrrp"]
    assert latest(campaign, 1) == (entry,)


@pytest.mark.parametrize(("faces", "headline"), [((10, 12), "Failure"), ((11, 12), "Success")])
def test_a_tied_opposed_d20_roll_goes_to_the_target(make_campaign, dice, faces, headline):
    campaign = make_campaign(GameKey.D20)
    ana, guard = add(campaign, "Ana", AGI=2, ranks={"STEAL": 1}), add(campaign, "Guard", TAC=1)
    dice.load([Die.D20] * 2, faces)
    entry = roll_check(campaign, CheckPlan(Approach(ana, "STEAL"), opponent=Approach(guard, "SCOUT")))
    assert outcome(D20, entry.record).headline == headline


def test_a_d20_check_meets_its_difficulty_without_help(make_campaign):
    campaign = make_campaign(GameKey.D20)
    plan = CheckPlan(Approach(add(campaign, "Ana", INT=3, ranks={"NAV": 1}), "NAV"), 14)
    plan = plan.with_by_hand(Change.BONUS, -2)
    records = [roll_check(campaign, plan, Throwing((face,))).record for face in ("11", "12")]
    assert [outcome(D20, record).headline for record in records] == ["Failure", "Success"]
    with pytest.raises(Refusal, match="no assistance"):
        roll_check(campaign, plan.with_helpers((add(campaign, "Bo"),)))


def test_a_check_that_cannot_be_rolled_leaves_no_entry(campaign, plan):
    for bad, throwing in (
        (plan.with_by_hand(Change.BOOST, 56), Throwing()),
        (plan.with_helpers((plan.approach.who,)), Throwing()),
        (plan.with_helpers(("gone",)), Throwing()),
        (replace(plan, approach=Approach(plan.approach.who)), Throwing()),
        (plan, Throwing(("2q",))),
        (plan, Throwing(("s", "s"))),
    ):
        with pytest.raises(Refusal):
            roll_check(campaign, bad, throwing)
    assert latest(campaign, 9) == ()


def test_real_dice_get_the_fixed_symbols_and_are_marked(campaign, plan):
    roll_check(campaign, plan.with_by_hand(Change.ADVANTAGE, 1), Throwing(("2s1a",)))
    (roll,) = latest(campaign, 1)[0].record.rolls
    assert (roll.tally, roll.thrown) == (Tally(2, 2), Thrown.ENTERED)


def test_everyone_rolls_with_real_dice_or_ours(campaign, dice, plan):
    dice.load("yggp", "- - - f")
    entry = roll_group(
        campaign, [CheckPlan(Approach(who, "ASTRO"), 1) for who in plan.cast], Throwing(("s",))
    )
    assert [roll.thrown for roll in entry.record.rolls] == [Thrown.ENTERED, Thrown.BY_APP]
    assert outcome(NARRATIVE, entry.record).headline == "1 of 2 succeeds"


def test_a_forgotten_die_and_a_reroll_follow_the_first_entry(campaign, dice, plan):
    dice.load("yyyppk", "s - - - - f")
    first = roll_check(campaign, plan)
    second = add_forgotten_die(campaign, first.id, 0, Die.SETBACK)
    dice.load("y", "x")
    third = reroll_die(campaign, second.id, 0, 1)
    assert (latest(campaign, 9), children(campaign, first.id)) == ((third, second, first), (second,))
    assert second.record.amendment == "Added a forgotten Setback die: Failure"
    assert third.record.amendment == "Rerolled one Proficiency die: blank became Triumph"
    assert third.record.rolls[0].showing == ["s", "x", "", "", "", "f"]
    assert len(third.record.attempts[0].sources) == 6


def test_a_roll_at_the_table_can_get_its_symbols_later(campaign, plan):
    entry = roll_check(campaign, plan, Throwing(unrecorded=True))
    assert outcome(NARRATIVE, entry.record).headline == "Rolled at the table"
    with pytest.raises(Refusal, match="Enter what came up"):
        add_forgotten_die(campaign, entry.id, 0, Die.BOOST)
    entered = enter_again(campaign, entry.id, 0, "st")
    with pytest.raises(Refusal, match="not known"):
        reroll_die(campaign, entered.id, 0, 0)
    assert add_forgotten_die(campaign, entered.id, 0, Die.BOOST, face=3).record.rolls[0].tally == Tally(2, 0)


def test_an_impossible_amendment_is_refused(campaign):
    full, note = roll_free(campaign, parse_pool("60b")), add_note(campaign, "Night falls")
    for amend in (
        lambda: add_forgotten_die(campaign, full.id, 0, Die.BOOST),
        lambda: reroll_die(campaign, full.id, 0, 0, face=6),
        lambda: reroll_die(campaign, full.id, 0, -1),
        lambda: reroll_die(campaign, full.id, 1, 0),
        lambda: enter_again(campaign, note.id, 0, "s"),
        lambda: enter_again(campaign, "gone", 0, "s"),
    ):
        with pytest.raises(Refusal):
            amend()
    assert latest(campaign, 9) == (note, full)


def test_a_note_does_not_move_its_entry(campaign):
    first, second = (roll_free(campaign, parse_pool(text)) for text in ("d100", "w"))
    set_note(campaign, first.id, " A critical ")
    assert latest(campaign, 9) == (second, replace(first, note="A critical"))
