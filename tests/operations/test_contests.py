from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations.amendments import enter_again
from rimward.operations.contests import roll_contest
from rimward.operations.draws import all_lose, name_winner, roll_again
from rimward.queries.checks import contest_odds, ready_check
from rimward.queries.log import children, latest, latest_roll
from rimward.rules.checks.outcome import attempt_outcomes, outcome
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.games import D20, NARRATIVE, GameKey
from rimward.rules.log import EntryKind
from rimward.rules.rolling.throwing import Throwing
from tests.helpers.fixtures import add


@pytest.fixture
def plans(campaign):
    kessa, brak = (
        add(campaign, "Kessa", BR=3, ranks={"RESIL": 1}),
        add(campaign, "Brak", BR=4, ranks={"RESIL": 3}),
    )
    return [CheckPlan(Approach(who, "RESIL"), 3) for who in (kessa, brak, Extra("Docker", 2, 0))]


@pytest.fixture
def draw(campaign, plans):
    return roll_contest(campaign, "Drinks", plans, Throwing(("sst", "s", "ssttt")))


def test_the_drinking_contest(campaign, dice, plans):
    odds = contest_odds(campaign, [ready_check(campaign, plan) for plan in plans[:2]])
    assert round(odds.draw, 4) == 0.1594
    dice.load("yggppp", "ss aa - - - -")
    dice.load("yyygppp", "s x - - t t t")
    entry = roll_contest(campaign, "Drinks", plans[:2])
    assert outcome(NARRATIVE, entry.record).headline == "Brak wins on the Triumph"
    assert [each.headline for each in attempt_outcomes(NARRATIVE, entry.record)] == ["2nd", "Winner"]
    with pytest.raises(Refusal, match="has a winner"):
        all_lose(campaign, entry.id)


def test_a_d20_contest(make_campaign):
    plans = [CheckPlan(Approach(Extra(name, n, 1), "PILOT"), 14) for name, n in (("Ana", 3), ("Bo", -1))]
    entry = roll_contest(make_campaign(GameKey.D20), "", plans, Throwing(("12", "15")))
    assert (entry.title, outcome(D20, entry.record).headline) == ("Contest", "Ana wins with 16")


def test_a_bad_field_is_refused(campaign, plans):
    for field in (plans[:1], plans[2:] * 13, plans[:1] * 2, [plans[0], replace(plans[1], difficulty=1)]):
        with pytest.raises(Refusal):
            roll_contest(campaign, "Drinks", field)
    assert latest(campaign, 9) == ()


def test_all_who_drew_lose_once(campaign, draw):
    assert outcome(NARRATIVE, draw.record).headline == "A draw between Kessa and Docker"
    settled = all_lose(campaign, draw.id)
    assert settled.text.endswith("Kessa and Docker lose")
    assert (children(campaign, draw.id), latest_roll(campaign, EntryKind.CONTEST)) == ((settled,), draw)
    with pytest.raises(Refusal, match="already settled"):
        name_winner(campaign, draw.id, 0)
    campaign.undo()
    assert name_winner(campaign, draw.id, 2).text == "The GM names Docker the winner"


def test_only_those_who_drew_can_win_or_roll_again(campaign, plans, draw):
    with pytest.raises(Refusal, match="who drew"):
        name_winner(campaign, draw.id, 1)
    with pytest.raises(Refusal, match="who drew"):
        roll_again(campaign, draw.id, plans)
    again = roll_again(campaign, draw.id, plans[::2], Throwing(("f", "-")))
    assert (latest(campaign, 9), again.parent_id) == ((again, draw), draw.id)
    assert outcome(NARRATIVE, again.record).headline == "A draw: nobody succeeds"
    campaign.undo()
    assert latest(campaign, 9) == (draw,)


def test_an_amendment_can_decide_a_draw(campaign, draw):
    amended = enter_again(campaign, draw.id, 2, "ssa")
    assert outcome(NARRATIVE, amended.record).headline == "Docker wins on Advantage"


def test_anybody_may_have_won_a_contest_rolled_at_the_table(campaign, plans):
    entry = roll_contest(campaign, "Drinks", plans, Throwing(unrecorded=True))
    assert "Brak" in name_winner(campaign, entry.id, 1).text
