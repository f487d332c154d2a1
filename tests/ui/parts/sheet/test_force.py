from rimward.queries.log import latest
from rimward.rules.characters import totals
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Upgrade
from rimward.ui.kit.widgets.messages import current_message
from tests.helpers.driving import click, find, pick, popover, reads, type_into
from tests.helpers.editing import options_of, sheet_of

RATED = {Stat.FORCE_RATING: 2}


def test_a_built_in_power_and_upgrade_are_taken_and_the_die_goes_to_the_upgrade(show, campaign):
    screen, ana = sheet_of(show, campaign, "Force", bases=RATED)
    pick(screen, "From the library", "enhance")
    pick(screen, "Add an upgrade", "brawn")
    assert "Brawn" not in options_of(screen, "Add an upgrade")
    click(screen, "Commit to")
    assert [each.committed for each in ana().learned] == [0, 1]
    assert totals.characteristic(ana(), "BR").value == 3
    click(screen, "Release Brawn")
    assert totals.characteristic(ana(), "BR").value == 2


def test_upgrades_of_one_name_stay_apart_and_a_renamed_one_finds_its_rules(show, campaign):
    screen, ana = sheet_of(show, campaign, "Force", powers=(ForcePower("Gift"),))
    click(screen, "Edit Gift")
    for name in ("Control", "Control", "Agility"):
        click(screen, "Add an upgrade")
        type_into(screen, "Its name", name)
        click(screen, "Back to Gift")
    type_into(screen, "Its name", "Enhance")
    assert [each.key for each in ana().powers[0].upgrades] == ["own:control", "own:control", "ENHANCECONT9"]
    click(screen, "Edit Agility")
    type_into(screen, "Its name", "Control: Brawl")
    type_into(screen, "Its name", "Iron fists")
    assert ana().powers[0].upgrades[2].key == "ENHANCECONT5"
    click(screen, "Remove")
    assert [each.name for each in ana().powers[0].upgrades] == ["Control", "Control"]


def test_a_power_is_rolled_with_real_dice_and_its_pips_buy_an_upgrade(show, campaign):
    power = ForcePower("Move", upgrades=(Upgrade("Range"),))
    screen, _ = sheet_of(show, campaign, "Force", bases=RATED, powers=(power,))
    click(screen, "Real dice for Move")
    type_into(popover(), "What came up", "ll")
    click(screen, "Take Move: Range")
    (roller,) = latest(campaign, 1)[0].record.attempts
    assert (str(roller.roll.pool), roller.unspent) == ("ww", "l")


def test_the_dark_side_switch_adds_and_removes_the_ability(show, campaign):
    screen, ana = sheet_of(show, campaign, "Force")
    click(screen, "Dark side user")
    assert ([each.key for each in ana().talents], "✓ Dark side" in reads(screen)) == (["DARKSIDE"], True)
    click(screen, "Dark side user")
    assert not ana().talents


def test_one_who_has_fallen_is_told_why_the_switch_stays_on(show, campaign):
    screen, _ = sheet_of(show, campaign, "Force", morality=20)
    click(screen, "Dark side user")
    assert find(screen, "Dark side user").isChecked()
    assert current_message(screen) == "Morality 20 makes Ana a dark side user."
