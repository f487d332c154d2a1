from dataclasses import replace

from rimward.queries.campaigns import rulebook
from rimward.queries.printed_lists import item_entry, printed_lists
from rimward.queries.printout import printout
from rimward.rules.characters.effect import Effect
from rimward.rules.checks.modifier import Change
from rimward.rules.mechanisms.rule import Until, on_checks
from tests.helpers.fighting import weapon
from tests.helpers.printable import KESSA, KNIGHT, TROOPERS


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


def test_pools_have_the_free_force_dice_and_a_weapons_has_its_attachments_and_its_damage(campaign):
    assert pools(campaign, KNIGHT, "ATHL") == ["ggggww"]
    assert str(printout(rulebook(campaign), KNIGHT).weapons[0].pool) == "ygggbk"


def test_limited_uses_and_shots_have_boxes_and_those_spent_are_ticked(campaign):
    book = rulebook(campaign)
    boxes = {each.name: each.boxes for each in printed_lists(book, KNIGHT)["Talents"] if each.boxes}
    assert boxes == {"Second Wind": (True,), "Natural Pilot": (False,)}
    assert item_entry(book, printout(book, KNIGHT).weapons[0].item).boxes == (True, False, False)
