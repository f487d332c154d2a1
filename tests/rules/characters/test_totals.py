from dataclasses import replace
from random import Random

import pytest

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.characters.weapon import Quality, parse_qualities
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.checks.ready import ready
from rimward.rules.combat.injuries import INJURIES, injured, injury_for, random_characteristic
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.rule import raises
from rimward.storage.stock import stock_rulebook
from tests.helpers.ruling import raises_characteristic

BOOK = stock_rulebook(GameKey.NARRATIVE)
ARMOUR = Item("Plate", ItemKind.ARMOUR, encumbrance=4, rules=(raises(Stat.SOAK, 2),))
KESSA = Character("Kessa", characteristics=dict.fromkeys(BOOK.characteristic, 2))


def pool(who, skill, difficulty=0):
    return str(ready(CheckPlan(Approach(who.id, skill), difficulty), BOOK, {who.id: who}).pools[0].pool)


def minions(size, wounds, each=6):
    bases = {Stat.WOUND_THRESHOLD: each}
    return replace(
        KESSA, kind=Kind.MINION, group_size=size, wounds=wounds, bases=bases, group_skills=("MELEE",)
    )


def test_soak_lists_its_sources_and_follows_brawn_but_wounds_do_not():
    strong = Talent("Strong", ranks=2, own_rules=(raises_characteristic("BR", 1),))
    who = replace(
        KESSA,
        items=(ARMOUR,),
        talents=(strong,),
        adjustments={Stat.SOAK: -1},
        bases={Stat.WOUND_THRESHOLD: 12},
    )
    assert totals.stat(who, Stat.SOAK) == totals.Total(
        5, (("Brawn", 4), ("Plate", 2), ("Adjusted by hand", -1))
    )
    assert totals.stat(who, Stat.WOUND_THRESHOLD).value == 12


@pytest.mark.parametrize(
    ("equipped", "carried", "load", "soak"), [(True, True, 1, 4), (False, True, 4, 2), (True, False, 0, 2)]
)
def test_armour_soaks_and_weighs_less_only_when_worn(equipped, carried, load, soak):
    who = replace(KESSA, items=(replace(ARMOUR, equipped=equipped, carried=carried),))
    assert (totals.encumbrance(who).value, totals.stat(who, Stat.SOAK).value) == (load, soak)


@pytest.mark.parametrize(("count", "dice"), [(7, "gg"), (9, "ggkk")])
def test_each_point_of_load_too_many_hinders_brawn_and_agility(count, dice):
    who = replace(KESSA, items=(Item("Brick", count=count, encumbrance=1),))
    assert [pool(who, skill) for skill in ("ATHL", "STEAL", "COMP")] == [dice, dice, "gg"]


def test_a_stat_blocks_totals_come_out_whatever_is_worn():
    random = Random(4)
    for _ in range(20):
        wanted = {which: random.randrange(5 if which in DEFENCES else 20) for which in Stat}
        who = totals.with_totals(replace(KESSA, items=(ARMOUR,)), wanted)
        assert {which: totals.stat(who, which).value for which in Stat} == wanted


@pytest.mark.parametrize(
    ("size", "wounds", "standing", "rank"),
    [(3, 6, 3, 2), (3, 7, 2, 1), (3, 12, 2, 1), (3, 18, 1, 0), (3, 19, 0, 0), (10, 0, 10, 5)],
)
def test_a_minion_falls_when_wounds_exceed_a_multiple(size, wounds, standing, rank):
    group = minions(size, wounds)
    assert (totals.standing(group), totals.rank(group, "MELEE"), totals.rank(group, "COOL")) == (
        standing,
        rank,
        0,
    )


def test_wounds_equal_to_the_threshold_do_not_incapacitate():
    who = replace(KESSA, bases={Stat.WOUND_THRESHOLD: 12})
    assert [totals.standing(replace(who, wounds=n)) for n in (12, 13)] == [1, 0]


def test_qualities_are_read_as_typed():
    assert parse_qualities(" Pierce  2,, Auto-fire ") == (Quality("Pierce", 2), Quality("Auto-fire"))


@pytest.mark.parametrize(
    ("total", "name"),
    [
        (-9, "Minor Nick"),
        (40, "Stinger"),
        (41, "Bowled Over"),
        (140, "Bleeding Out"),
        (150, "The End Is Nigh"),
        (151, "Dead"),
    ],
)
def test_the_injury_table_at_its_edges(total, name):
    assert injury_for(total).name == name


def test_the_injury_table_runs_in_fives():
    assert [each.lowest for each in INJURIES] == [*range(1, 132, 5), 141, 151]


@pytest.mark.parametrize(
    ("total", "skill", "dice"),
    [
        (21, "COOL", "ggppk"),
        (46, "COMP", "ggppp"),
        (46, "COOL", "ggpp"),
        (116, "COOL", "ggrr"),
        (116, "PERC", "ggrrp"),
        (106, "ATHL", "gpp"),
    ],
)
def test_injuries_change_the_dice(total, skill, dice):
    assert pool(injured(KESSA, injury_for(total), BOOK, 1), skill, 2) == dice


def test_a_gruesome_injury_is_for_good_but_stops_at_one():
    once = injured(KESSA, injury_for(126), BOOK, 10)
    assert [each.characteristics["WIL"] for each in (once, injured(once, injury_for(126), BOOK, 10))] == [
        1,
        1,
    ]
    assert [random_characteristic(n) for n in (3, 4, 7, 8, 9)] == ["BR", "AG", "INT", "CUN", "PR"]


def test_adversaries_take_injuries_their_own_way():
    group = injured(minions(3, 1), injury_for(90), BOOK, 1)
    rival = injured(replace(KESSA, kind=Kind.RIVAL), injury_for(1), BOOK, 1)
    assert (group.wounds, group.effects, rival.wounds, rival.strain) == (7, (), 1, 0)
