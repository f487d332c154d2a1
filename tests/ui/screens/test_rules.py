from rimward.queries.campaigns import overview, rulebook
from rimward.queries.characters import character
from rimward.rules.games import GameKey
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.screens.rules.screen import RulebookScreen
from tests.helpers.driving import click, pick, reads, type_into
from tests.helpers.fixtures import add


def test_name_and_house_rule(show, campaign):
    screen = show(RulebookScreen, campaign)
    type_into(screen, "Campaign name", "Far Out")
    click(screen, "May lend both")
    assert (overview(campaign).name, rulebook(campaign).lend_both) == ("Far Out", True)
    assert campaign.undo_name == "Let a helper lend both ratings"


def test_the_gate_and_its_numbers_raise_levels_and_say_so(show, campaign):
    kessa = add(campaign, "Kessa", ranks={"ASTRO": 5})
    screen = show(RulebookScreen, campaign)
    click(screen, "Gated by level")
    assert "Kessa is now level 4" in current_message(screen)
    type_into(screen, "The 5th bubble's number", "9")
    assert "Kessa is now level 9" in current_message(screen)
    assert campaign.undo_name == "Renumber the 5th bubble"
    type_into(screen, "The 1st bubble's number", "7")
    assert "cannot go down" in current_message(screen)
    click(screen, "Raise Bubbles per skill")
    assert rulebook(campaign).bubbles == (1, 1, 2, 3, 9, 9)
    assert character(campaign, kessa).ranks == {"ASTRO": 5}


def test_a_skill_is_added_renamed_and_linked(show, campaign):
    screen = show(RulebookScreen, campaign)
    pick(screen, "The new skill's characteristic", "cun")
    type_into(screen, "New skill", "Sabacc")
    assert rulebook(campaign).skills[-1].characteristic == "CUN"
    type_into(screen, "Rename Sabacc", "Gambling")
    pick(screen, "Link Gambling", "pres")
    added = rulebook(campaign).skills[-1]
    assert (added.name, added.characteristic) == ("Gambling", "PR")
    assert campaign.undo_name == "Link Gambling to Presence"
    field = type_into(screen, "New skill", "cool")
    assert "already in the list" in current_message(screen)
    assert field.text() == "cool"


def test_removing_a_skill_says_whose_ranks_went(show, campaign):
    kessa = add(campaign, "Kessa", ranks={"ASTRO": 3})
    screen = show(RulebookScreen, campaign)
    click(screen, "Remove Astrogation")
    assert "the ranks of Kessa (3)" in current_message(screen)
    assert character(campaign, kessa).ranks == {}
    campaign.undo()
    assert character(campaign, kessa).ranks == {"ASTRO": 3}


def test_an_unfinished_name_is_stored_before_another_skill_is_removed(show, campaign):
    screen = show(RulebookScreen, campaign)
    type_into(screen, "Rename Astrogation", "Wayfinding", enter=False)
    click(screen, "Remove Charm")
    assert rulebook(campaign).skill["ASTRO"].name == "Wayfinding"
    assert "CHARM" not in rulebook(campaign).skill


def test_narrative_characteristics_can_only_be_renamed(show, campaign):
    screen = show(RulebookScreen, campaign)
    type_into(screen, "Rename Brawn", "Might")
    assert rulebook(campaign).characteristic["BR"].name == "Might"
    assert reads(screen).count("×") == len(rulebook(campaign).skills)


def test_d20_attributes_come_and_go_but_the_gate_stays(show, make_campaign):
    campaign = make_campaign(GameKey.D20)
    screen = show(RulebookScreen, campaign)
    assert "No levels" not in reads(screen)
    type_into(screen, "New attribute", "Luck")
    assert rulebook(campaign).characteristics[-1].name == "Luck"
    click(screen, "Remove Aim")
    assert current_message(screen) == "Gunnery needs another attribute first."
    click(screen, "Remove Luck")
    assert len(rulebook(campaign).characteristics) == 6
