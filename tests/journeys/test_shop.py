"""Buying, selling, fitting and modding in the shop, and attacking with the result."""

from PySide6.QtWidgets import QListView

from rimward.operations.credits import add_credits
from rimward.queries.characters import character, party
from rimward.rules.characters.figures import fitted
from rimward.ui.kit.widgets.messages import current_message
from tests.helpers.driving import (
    click,
    find,
    open_sheet,
    pick,
    popover,
    reads,
    type_into,
)
from tests.helpers.sending import dialog, drop


def goods(window):
    return [each.name for each in find(window, "Goods", QListView).values]


def search(window, typed):
    type_into(window, "Search the shop", typed, enter=False)


def throw(result):
    """Enters real dice for the check that is open."""
    check = popover()
    click(check, "Real dice")
    type_into(popover(), "What came up", result)
    return check


def test_the_shop_filters_by_kind_price_and_rarity(window):
    open_sheet(window, "Kessa", "Shop")
    click(window, "Weapons")
    search(window, "blaster")
    assert {"Blaster rifle", "Holdout blaster"} <= set(goods(window))
    pick(window, "Price", "afford")
    assert goods(window) == ["Holdout blaster", "Ion blaster"]
    pick(window, "Rarity", "2 or less")
    assert goods(window) == []


def test_a_seller_is_found_and_paid_and_a_buyer_offers_by_the_successes(window):
    kessa = open_sheet(window, "Kessa", "Shop")
    search(window, "blaster rifle")
    click(window, "Buy")
    assert current_message(window) == "That costs 900 credits, and Kessa Varn has 340."
    search(window, "holdout")
    click(window, "Roll to trade")
    assert "Nobody here has Holdout blaster" in reads(throw("1f"))
    click(throw("1s"), "Close the deal")
    click(window, "Sell or improve mine")
    click(window, "Roll to trade")
    click(throw("2s"), "Close the deal")
    assert [(each.amount, each.reason) for each in kessa().credit_ledger[-2:]] == [
        (-200, "Bought Holdout blaster"),
        (100, "Sold Holdout blaster"),
    ]
    assert find(window, "Purse").text() == "240 credits"


def test_a_player_fits_and_mods_a_weapon_attacks_with_it_and_the_gm_gets_all_of_it(window, player, post):
    who = party(player.campaign)[0].id
    add_credits(player.campaign, who, 2000, "Loot")
    click(player, "Shop")
    search(player, "blaster pistol")
    click(player, "Buy")
    search(player, "overwound")
    pick(player, "Fit it to", "blaster pistol")
    click(player, "Buy and fit")
    click(player, "Sell or improve mine")
    search(player, "blaster pistol")
    click(player, "Install Damage +1")
    click(throw("1s"), "Close the deal")
    click(player, "Gear")
    click(player, "Attack with Blaster pistol")
    click(player.player.drawer, "Medium")
    click(player, "Real dice")
    type_into(popover(), "What came up", "2s3a")
    assert "10 damage before soak" in reads(player)
    assert "Critical" in reads(player.player.drawer.rolls)
    click(player, "Close the dice tray")
    click(player, "Send to GM")
    credits = character(window.campaign, who).credits
    drop(window, post / "reply.rimchar")
    click(dialog(window), "Accept")
    merged = character(window.campaign, who)
    assert (fitted(merged.items[-1]).weapon.damage, merged.credits) == (8, credits + 2000 - 400 - 600 - 100)
