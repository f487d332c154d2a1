from dataclasses import replace
from datetime import date

import pytest

from rimward.errors import Refusal
from rimward.rules.characters.character import Character
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Item
from rimward.rules.definitions.catalogue import built_in
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.games import GAMES, GameKey
from rimward.rules.trade import fitting, market
from rimward.rules.trade.fitting import Attempted

DAY = date(2026, 5, 4)
SHIPPED = built_in(GAMES[GameKey.NARRATIVE])
GOODS = {each.name: each for each in (*SHIPPED.items, *SHIPPED.attachments)}
PISTOL, COIL = GOODS["Blaster pistol"], GOODS["Overwound coil"]


def armed(**fields):
    who = market.buy_item(Character("Ro", credits=3000, **fields), PISTOL, 1, 400, DAY)
    return fitting.fit_attachment(who, who.items[0].id, COIL, 600, DAY)


def tried(who, result):
    part = who.items[0].attachments[0]
    price = fitting.mod_price(who, part)
    return fitting.try_mod(who, who.items[0].id, part.id, part.mods[0].id, result, price, DAY)


@pytest.mark.parametrize(
    ("rarity", "here", "difficulty", "upgrades"),
    [(0, -2, 0, 0), (1, 0, 0, 0), (2, 0, 1, 0), (7, 0, 3, 0), (7, 1, 4, 0), (10, 0, 5, 0), (9, 3, 5, 2)],
)
def test_rarity_sets_the_check(rarity, here, difficulty, upgrades):
    plan = market.trade_check("ro", Item("Thing", rarity=rarity), here)
    assert (plan.approach.skill, plan.difficulty) == ("NEG", difficulty)
    assert sum(each.amount for each in plan.modifiers) == upgrades


def test_restricted_goods_take_streetwise():
    assert market.trade_check("ro", Item("Spice", is_restricted=True)).approach.skill == "SW"


def test_a_sale_gives_a_quarter_for_each_success_up_to_three():
    assert [market.selling_price(400, n) for n in (-1, 1, 2, 3, 6)] == [0, 100, 200, 300, 300]


def test_gear_piles_up_and_every_deal_is_in_the_ledger():
    who = Character("Ro", credits=100)
    for _ in range(2):
        who = market.buy_item(who, GOODS["Stimpack"], 2, 50, DAY)
    with pytest.raises(Refusal, match="costs 25 credits, and Ro has 0"):
        market.buy_item(who, GOODS["Stimpack"], 1, 25, DAY)
    who = market.sell_item(who, who.items[0].id, 3, 18, DAY)
    assert ([each.count for each in who.items], who.credits) == ([1], 18)
    assert [each.amount for each in who.credit_ledger] == [-50, -50, 18]


def test_an_attachment_needs_its_kind_of_item_and_free_hard_points():
    who = armed()
    assert (fitted(who.items[0]).weapon.damage, who.credits) == (7, 2000)
    assert market.as_traded(who.items[0], SHIPPED).price == 1000
    assert "has it already" in fitting.why_not(who.items[0], COIL)
    assert "not made for" in fitting.why_not(GOODS["Combat knife"], COIL)
    assert "has 0 free" in fitting.why_not(replace(PISTOL, hard_points=0), COIL)


def test_an_item_sells_as_its_rarest_and_least_legal_part():
    crystal = replace(COIL, price=9000, rarity=10, is_restricted=True)
    hilt = Item("Hilt", price=300, rarity=5, attachments=(crystal,))
    whole = market.as_traded(hilt, SHIPPED)
    plan = market.trade_check("ro", whole)
    assert (whole.price, plan.difficulty, plan.approach.skill) == (9300, 5, "SW")
    imported = replace(hilt, rarity=0, attachments=(replace(COIL, price=0, rarity=0),))
    whole = market.as_traded(imported, SHIPPED)
    assert (whole.price, whole.rarity, whole.is_restricted) == (300 + COIL.price, COIL.rarity, False)


def test_each_mod_is_dearer_and_harder_than_the_last():
    who = tried(armed(), Attempted.INSTALLED)
    part = who.items[0].attachments[0]
    assert (fitted(who.items[0]).weapon.damage, who.credits) == (8, 1900)
    assert (fitting.mod_price(who, part), fitting.mod_check("ro", Item("Gun"), part).difficulty) == (200, 4)
    assert tried(armed(talents=(stock_talents()["GEARHD"],)), Attempted.INSTALLED).credits == 1950


def test_a_failure_uses_up_the_try_and_a_despair_the_attachment():
    who = armed()
    for _ in range(COIL.mods[0].most):
        who = tried(who, Attempted.FAILED)
    with pytest.raises(Refusal, match="no longer be installed"):
        tried(who, Attempted.INSTALLED)
    assert tried(armed(), Attempted.RUINED).items[0].attachments == ()
