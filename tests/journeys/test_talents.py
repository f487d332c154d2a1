"""Talents in their three states, by clicks and keys, wherever dice are rolled."""

import pytest
from PySide6.QtTest import QTest

from rimward.operations.contests import set_contest
from rimward.operations.fights import start_on_the_spot
from rimward.queries.encounters import running_encounter
from rimward.queries.log import latest
from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.rolling.odds import success_chance
from rimward.rules.rolling.pool import parse_pool
from rimward.rules.text import percent
from rimward.ui.shell.screens import CONTEST, ENCOUNTER, TABLE
from tests.helpers.driving import (
    click,
    click_row,
    find,
    menu,
    popover,
    reads,
    settle,
    shortcut,
    type_into,
)
from tests.helpers.duel import Duel


@pytest.fixture
def table(campaign, open_window):
    """Opens the window on a duel, and gives both."""

    def opened(*talents, **more):
        duel = Duel(campaign, *talents, **more)
        campaign.close()
        window = open_window(campaign.path)
        window.resize(1366, 768)
        duel.campaign = window.campaign
        return window, duel

    return opened


def say(window, words):
    QTest.keyClicks(window.go(TABLE).bar, words)
    settle()


def pool(root):
    return str(find(root, "The pool").pools[0].pool)


def test_an_attack_counts_offers_and_names(table):
    window, duel = table(
        "Point Blank 2, Jump Up, Lethal Blows", "Adversary, Dodge 2, Reflect, Durable 2", "Vicious 3"
    )
    say(window, "ana attack bo with gun short")
    assert (pool(window), find(window, "Offer Bo's Dodge").text()) == (
        "ggr",
        f"○ Bo's Dodge 1 strain {percent(success_chance(parse_pool('ggrp')))}",
    )
    for dice in ("ggrp", "ggrr", "ggr", "ggrp"):
        click(window, "Offer Bo's Dodge")
        assert (pool(window), duel.bo.strain) == (dice, 0)
    click(window, "By hand")
    assert "Jump Up Ana Once a round" in " ".join(reads(popover()).split())
    popover().close()
    say(window, " = x\r")
    assert "Gun 6 + 1 success + 2 for Point Blank − soak 2" in reads(window)
    click(window, "Reflect")
    click(window, "Apply")
    assert (duel.bo.wounds, duel.bo.strain) == (4, 1 + 3)
    click(window, "Critical injury")
    type_into(window, "By hand", "5")
    type_into(window, "Real d100", "41")
    assert "41 − 20 for Durable + 30 for Vicious + 10 for Lethal Blows + 5 for the GM = 66" in reads(window)
    click(window, "Apply")
    assert duel.bo.effects[0].name == "Scattered Senses"


def test_a_changed_die_takes_the_hit_back_and_offers_it_afresh(table):
    window, duel = table()
    say(window, "ana attack bo = s\r")
    click(window, "Apply")
    click(window, "Change a die")
    click(popover(), "Enter the whole roll again")
    type_into(popover(), "What came up", "3s")
    assert (duel.bo.wounds, find(window, "Apply").text()) == (0, "Apply: 7 wounds")


def test_a_miss_still_offers_what_its_qualities_can_buy(table):
    window, duel = table(qualities="Sunder, Guided 2")
    say(window, "ana attack bo = 4a\r")
    assert "Ana misses Bo" in reads(window)
    click(window, "Sunder")
    type_into(popover(), "Type to search", "club")
    assert duel.bo.items[2].repair == "minor"
    click(window, "Guided")
    window.campaign.random.load("ggpp", "ss s - -")
    click(popover(), "Roll")
    assert find(window, "Apply").text() == "Apply: 7 wounds"


def test_a_speech_falls_on_those_whom_the_gm_picks(table):
    window, duel = table("Inspiring Rhetoric")
    duel.edit("cy", strain=4)
    say(window, "ana leadership")
    click(window, "Offer Inspiring Rhetoric")
    say(window, " = 2s\r")
    click(window, "Take Inspiring Rhetoric")
    click(popover(), "Cy")
    click(popover(), "Apply")
    assert duel.cy.strain == 3
    assert "Inspiring Rhetoric" not in reads(window.go(TABLE).rolls)


def test_pips_are_spent_with_a_click_and_a_reroll_is_taken_once(table):
    window, _ = table("Enhance/, Second Chances 2")
    window.campaign.random.load("ggpwww", "- - - l n n")
    say(window, "ana athletics easy\r")
    click(window, "Take Enhance: +1 Success")
    assert window.go(TABLE).rolls.headline.text() == "Success"
    click(window, "Take Second Chances")
    click(popover(), "Die 1")
    window.campaign.random.load("g", "ss")
    click(popover(), "Reroll")
    assert latest(window.campaign, 1)[0].record.rolls[0].tally.success == 2
    assert "Second Chances" not in reads(window.go(TABLE).rolls)


def test_a_talent_is_used_from_beside_the_pool(table):
    window, duel = table("Skilled Teacher 2")
    say(window, "cy cool +ana")
    click(window, "Later")
    click_row(find(popover(), "Not for this pool"), "Skilled Teacher")
    type_into(popover(), "Type to search", "2")
    type_into(popover(), "Type to search", "cy")
    assert (duel.ana.strain, find(window, "The pool").pools[0].pool.fixed) == (2, "ss")


def test_sixty_talents_leave_every_chip_in_view_and_the_rest_a_click_away(table):
    names = ", ".join(each.name for each in list(stock_talents().values())[30:150:2])
    window, _ = table(names, names)
    say(window, "ana attack bo with rifle = s2a\r")
    click(window, "Next attack")
    chip = find(window, "By hand")
    assert chip.parentWidget().rect().contains(chip.geometry())
    assert window.height() == 768
    before = pool(window)
    click(window, "All that is counted or offered")
    click(popover(), "Offer True Aim")
    assert pool(window) != before


def test_a_contestants_offers_are_named_taken_and_paid_once(table):
    window, duel = table("Intense Focus, Jump Up")
    set_contest(window.campaign, ContestSetup("COOL", 1).joined_by([duel.ana.id, duel.cy.id]))
    card = find(window.go(CONTEST), "Contestant Ana")
    assert "Offered Intense Focus By hand Jump Up" in reads(card)
    click(card, "Offered or by hand")
    click(popover(), "Offer Intense Focus")
    popover().close()
    assert pool(card) == "ygp"
    for _ in range(2):
        shortcut(window, "Ctrl+R")
    assert (duel.ana.strain, pool(card)) == (1, "ggp")


def test_rapid_reaction_is_taken_for_initiative(table):
    window, duel = table("Rapid Reaction 2")
    start_on_the_spot(window.campaign)
    click(window.go(ENCOUNTER), "Talents of Ana")
    for _ in range(2):
        click(popover(), "Offer Rapid Reaction")
    popover().close()
    window.campaign.random.load("gggggg", "- - s - - -")
    click(window, "Roll initiative")
    assert (running_encounter(window.campaign).turns.slots[0].score, duel.ana.strain) == ((2, 0), 2)


def test_pips_after_a_round_of_a_chase_move_the_gap(table):
    window, _ = table("Enhance/")
    shortcut(window, "Ctrl+Shift+C")
    dice = "".join(str(each.card.draft.check.pools[0].pool) for each in window.go(CONTEST).chase.sides)
    window.campaign.random.load(dice, " ".join({"g": "s", "w": "l"}.get(each, "-") for each in dice))
    click(window, "Roll the round")
    assert find(window, "Medium").isChecked()
    click(window, "Take Ana: Enhance: +1 Success")
    assert find(window, "Long").isChecked()


@pytest.mark.parametrize(("start", "label"), [(click, "Everyone roll"), (menu, "Recover strain")])
def test_a_talent_is_taken_before_a_groups_roll(table, start, label):
    window, _ = table("Intense Focus", strain=5)
    start(window, label)
    click(group := popover(), "Talents of Ana")
    click(popover(), "Offer Intense Focus")
    popover().close()
    click(group, "Roll")
    ana = next(each.record for each in latest(window.campaign, 5) if each.record).attempts[0]
    assert (str(ana.roll.pool)[:2], ana.paid) == ("yg", ("Intense Focus: 1 strain, a manoeuvre",))
