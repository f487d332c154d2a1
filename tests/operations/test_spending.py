from dataclasses import replace

import pytest

from rimward.errors import Refusal
from rimward.operations.amendments import enter_again
from rimward.operations.campaigns import change_rules
from rimward.operations.characters import delete_character
from rimward.operations.destiny import set_destiny
from rimward.operations.fights import start_on_the_spot
from rimward.operations.rolls import roll_check, roll_group
from rimward.operations.spending import buy, spend
from rimward.operations.vehicles import add_vehicle
from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character
from rimward.queries.log import entry
from rimward.queries.spending import spend_options, unspent
from rimward.queries.vehicles import vehicle
from rimward.rules.characters.character import Kind
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.spending import pip_spends
from rimward.rules.checks.spends import STOCK_SPENDS, Aim, Setting, Spend, SpendList
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.vehicles.vehicle import Vehicle
from tests.helpers.fighting import fighter, weapon
from tests.helpers.fixtures import add


def plan(who, skill="COOL"):
    return CheckPlan(Approach(who, skill))


def rolled(campaign, who, symbols, skill="COOL"):
    return roll_check(campaign, plan(who, skill), Throwing((symbols,))).id


def usual(cost, label):
    return next(
        each
        for spends in STOCK_SPENDS.values()
        for each in spends
        if (each.cost, each.label) == (cost, label)
    )


def offered(campaign, entry_id):
    return [
        (each.paid, each.spend.label) for each in spend_options(campaign, entry(campaign, entry_id).record, 0)
    ]


def test_no_symbol_is_spent_twice_even_after_the_roll_is_changed(campaign):
    first = rolled(campaign, add(campaign, "Kessa"), "x4at")
    spend(campaign, first, 0, "aa", "A shortcut")
    with pytest.raises(Refusal, match="too little Advantage"):
        spend(campaign, first, 0, "aa", "Another")
    second = enter_again(campaign, first, 0, "x3a").id
    assert unspent(campaign, second, 0) == "xa"
    with pytest.raises(Refusal, match="changed afterwards"):
        spend(campaign, first, 0, "x", "Luck")


def test_a_triumph_or_despair_stands_in_only_when_the_plain_symbols_fall_short(campaign):
    found = offered(campaign, rolled(campaign, add(campaign, "Kessa"), "xdt", "BRAWL"))
    assert {("x", "Free manoeuvre"), ("t", "1 strain"), ("d", "Fall prone")} <= set(found)


def test_one_who_is_alone_and_unhurt_is_offered_only_what_would_do_something(campaign):
    found = offered(campaign, rolled(campaign, add(campaign, "Kessa"), "aa"))
    assert found == [("aa", "Done sooner"), ("aa", "Boost")]


@pytest.mark.parametrize(
    ("kind", "harm"), [(Kind.PC, (0, 1)), (Kind.NEMESIS, (0, 1)), (Kind.RIVAL, (1, 0)), (Kind.MINION, (1, 0))]
)
def test_minions_and_rivals_take_strain_as_wounds(campaign, kind, harm):
    who = add(campaign, "Somebody", kind)
    buy(campaign, rolled(campaign, who, "t"), 0, usual("t", "1 strain"))
    assert (character(campaign, who).wounds, character(campaign, who).strain) == harm


@pytest.mark.parametrize(
    ("skill", "is_fighting", "fitting"),
    [
        ("NEG", False, {"Make an enemy"}),
        ("NEG", True, {"Make an enemy"}),
        ("RANGLT", False, {"Weapon runs dry", "Fall prone"}),
        ("MELEE", False, {"Fall prone"}),
        ("PILOTSP", True, {"Hit something"}),
        ("GUNN", False, {"Hit something"}),
        ("ATHL", False, {"Something breaks"}),
        ("ATHL", True, {"Fall prone"}),
    ],
)
def test_the_spends_fit_the_check(campaign, skill, is_fighting, fitting):
    who = fighter(campaign, "Kessa", weapon())
    if is_fighting:
        start_on_the_spot(campaign)
    labels = {label for _, label in offered(campaign, rolled(campaign, who, "d", skill))}
    telling = {"Make an enemy", "Weapon runs dry", "Fall prone", "Hit something", "Something breaks"}
    assert labels & telling == fitting


def test_system_strain_falls_on_the_vehicle_that_is_flown_and_a_changed_die_takes_it_back(campaign):
    who, on_foot = add(campaign, "Kessa"), add(campaign, "Bo")
    add_vehicle(campaign, Vehicle("Bike", pilot=who, planetary=True))
    ship = add_vehicle(campaign, Vehicle("Wren", pilot=who)).id
    roll = rolled(campaign, who, "t", "PILOTSP")
    buy(campaign, roll, 0, usual("t", "1 system strain"))
    assert (vehicle(campaign, ship).system_strain, character(campaign, who).strain) == (1, 0)
    enter_again(campaign, roll, 0, "s")
    assert vehicle(campaign, ship).system_strain == 0
    buy(campaign, roll := rolled(campaign, on_foot, "t", "PILOTSP"), 0, usual("t", "1 system strain"))
    assert entry(campaign, roll).record.attempts[0].spent[0].words.endswith("to be marked by hand")


@pytest.mark.parametrize(
    "spends",
    [
        [Spend("k", "", "Free")],
        [Spend("k", "a", " ")],
        [Spend("k", "a", "One"), Spend("k", "t", "Two")],
        [Spend("k", "a", "Rest", aim=Aim.NEXT_ALLY, strain=-1)],
    ],
)
def test_a_list_that_makes_no_sense_is_refused(campaign, spends):
    with pytest.raises(Refusal):
        change_rules(
            campaign, replace(rulebook(campaign), own_spends=(SpendList(Setting.SOCIAL, tuple(spends)),))
        )
    assert rulebook(campaign).own_spends == ()


def test_dark_pips_flip_one_point_and_cost_strain_and_conflict_each(campaign):
    who = add(campaign, "Ysel")
    set_destiny(campaign, Destiny(1, 1))
    roll = rolled(campaign, who, "nn")
    buy(campaign, roll, 0, pip_spends(None)[1])
    buy(campaign, roll, 0, pip_spends(None)[1])
    assert (character(campaign, who).strain, character(campaign, who).conflict) == (2, 2)
    assert overview(campaign).destiny == Destiny(0, 2)
    assert offered(campaign, rolled(campaign, who, "nl")) == [("l", "Use a light pip")]


def test_of_allies_who_roll_together_only_the_first_gets_the_next_allys_boost(campaign):
    ada, bo, cy, di, gone = (add(campaign, name) for name in ("Ada", "Bo", "Cy", "Di", "Ed"))
    buy(campaign, rolled(campaign, ada, "a"), 0, usual("a", "Boost the next ally"))
    delete_character(campaign, gone)
    record = roll_group(campaign, [plan(ada), plan(bo), plan(cy)]).record
    assert [str(each.pool) for each in record.rolls] == ["gg", "ggb", "gg"]
    assert [character(campaign, who).effects for who in (bo, cy, di)] == [(), (), ()]
