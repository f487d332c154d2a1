from dataclasses import replace

from rimward.queries.campaigns import rulebook
from rimward.queries.printout import printout
from rimward.rules.characters.effect import Effect
from rimward.rules.checks.modifier import Change
from rimward.rules.mechanisms.rule import Until, on_checks
from tests.helpers.fighting import weapon
from tests.helpers.printable import KESSA, TROOPERS


def pools(campaign, character, key):
    line = next(each for each in printout(rulebook(campaign), character).skills if each.skill.key == key)
    return [pool and str(pool) for pool in line.pools]


def boosted(amount, until):
    return replace(KESSA, effects=(Effect("Edge", until, (on_checks(Change.BOOST, amount),)),))


def test_pools_include_talents_but_not_a_waiting_bonus(campaign):
    assert pools(campaign, boosted(1, Until.NEXT_CHECK), "ASTRO") == ["yygbb"]
    assert pools(campaign, boosted(1, Until.REMOVED), "ASTRO") == ["yygbbb"]


def test_too_many_dice_do_not_stop_the_printing(campaign):
    assert pools(campaign, boosted(100, Until.REMOVED), "ASTRO") == [None]


def test_minions_have_a_pool_for_each_size_whatever_their_wounds(campaign):
    hurt = replace(TROOPERS, wounds=11)
    assert pools(campaign, hurt, "GUNN") == ["ggg", "ygg", "yyg", "yyy"]
    assert pools(campaign, hurt, "STEAL") == ["ggg"]
    assert str(printout(rulebook(campaign), hurt).weapons[0].pool) == "yyg"


def test_a_weapons_pool_has_its_own_dice(campaign):
    armed = replace(TROOPERS, items=(weapon("Accurate 2, Inaccurate 1", "GUNN"),))
    assert str(printout(rulebook(campaign), armed).weapons[0].pool) == "yygbbk"
