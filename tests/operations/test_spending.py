import pytest

from rimward.errors import Refusal
from rimward.operations.amendments import enter_again
from rimward.operations.characters import delete_character
from rimward.operations.destiny import set_destiny
from rimward.operations.rolls import Throwing, roll_check, roll_group
from rimward.operations.spending import buy, spend
from rimward.queries.campaigns import overview
from rimward.queries.characters import character
from rimward.queries.log import entry
from rimward.queries.spending import spend_options, unspent
from rimward.rules.characters.character import Kind
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.spending import USUAL, pip_spends
from tests.helpers.fixtures import add


def plan(who):
    return CheckPlan(Approach(who, "COOL"))


def rolled(campaign, who, symbols):
    return roll_check(campaign, plan(who), Throwing((symbols,))).id


def usual(cost, label):
    return next(each for each in USUAL if (each.cost, each.label) == (cost, label))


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
    found = offered(campaign, rolled(campaign, add(campaign, "Kessa"), "xdt"))
    assert {("x", "Free manoeuvre"), ("t", "1 strain"), ("d", "Fall prone")} <= set(found)


def test_one_who_is_alone_and_unhurt_is_offered_only_what_would_do_something(campaign):
    found = offered(campaign, rolled(campaign, add(campaign, "Kessa"), "aa"))
    assert found == [("aa", "Free manoeuvre"), ("aa", "Boost")]


@pytest.mark.parametrize(
    ("kind", "harm"), [(Kind.PC, (0, 1)), (Kind.NEMESIS, (0, 1)), (Kind.RIVAL, (1, 0)), (Kind.MINION, (1, 0))]
)
def test_minions_and_rivals_take_strain_as_wounds(campaign, kind, harm):
    who = add(campaign, "Somebody", kind)
    buy(campaign, rolled(campaign, who, "t"), 0, usual("t", "1 strain"))
    assert (character(campaign, who).wounds, character(campaign, who).strain) == harm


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
