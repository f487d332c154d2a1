from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from rimward.operations.characters import add_character
from rimward.operations.offers import take
from rimward.operations.rolls import roll_check
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import character
from rimward.queries.checks import ready_check
from rimward.queries.offers import offers_after
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.editors.rule_row import RuleRow
from tests.helpers.driving import click, find, pick, popover, press, reads, settle, shown, type_into
from tests.helpers.editing import options_of, sheet_of
from tests.helpers.fighting import weapon
from tests.helpers.fixtures import add


def pool(campaign, plan):
    return str(ready_check(campaign, plan).pools[0].pool)


def in_popover(root, name, *labels):
    click(root, name)
    for label in (*labels, "Done"):
        click(popover(), label)


def test_a_talent_like_dodge_is_offered_against_an_attack_and_paid_for(show, campaign):
    foe = add(campaign, "Foe")
    screen, ana = sheet_of(show, campaign, "Talents")
    click(screen, "+ Talent")
    type_into(screen, "Its name", "Weave")
    click(screen, "Raise Ranks")
    pick(screen, "Add a rule", "upgrade diff")
    in_popover(screen, "Conditions of", "On checks against the owner", "In an attack")
    in_popover(screen, "Cost of", "Raise Strain", "Up to once per rank")
    assert "Upgrade difficulty on attacks against them: 1 strain each (up to 2)" in reads(screen)
    assert "Weave 2 ○ Offered" in reads(screen)

    plan = CheckPlan(Approach(foe, "BRAWL"), 2, target=ana().id)
    (offer,) = ready_check(campaign, plan).brought.offers
    assert (pool(campaign, plan), pool(campaign, plan.with_taken(offer, 2))) == ("ggpp", "ggrr")
    assert not ready_check(campaign, CheckPlan(Approach(foe, "CHARM"), 2, target=ana().id)).brought.offers


def test_a_talent_like_inspiring_rhetoric_starts_its_check_and_heartens_allies(show, campaign, dice):
    ally = add_character(campaign, Character("Bo", strain=3)).id
    screen, _ = sheet_of(show, campaign, "Talents")
    click(screen, "+ Talent")
    type_into(screen, "Its name", "Sea Shanty")
    pick(screen, "Add a rule", "a check of")
    type_into(popover(), "Type to search", "charm")
    pick(screen, "Add a rule", "recover strain")
    in_popover(screen, "Conditions of Recover", "After the roll", "It was used", "On a success")
    click(screen, "Who gets Recover")
    click(popover(), "Allies")
    click(popover(), "Only so many")
    pick(popover(), "People goes by", "success")
    click(popover(), "Done")
    assert "Recovers 1 strain for 1 ally per success, if it succeeds" in reads(screen)

    plans = []
    screen.context.check_wanted.connect(plans.append)
    click(screen, "Use Sea Shanty")
    assert (plans[0].approach.skill, pool(campaign, plans[0])) == ("CHARM", "ggpp")
    dice.load("ggpp", "ss - - -")
    rolled = roll_check(campaign, plans[0])
    (after,) = offers_after(campaign, rolled.record, 0)
    assert after.offer.people == 2
    take(campaign, rolled.id, 0, after.offer.id, [ally])
    assert character(campaign, ally).strain == 2


def test_changed_built_in_rules_become_its_own_and_there_is_a_way_back(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", talents=(Talent("Stalker"),))
    click(screen, "Edit Stalker")
    assert "Back to the built-in" not in reads(screen)
    pick(screen, "Scope of Boost", "coordination")
    assert [each.when.skills for each in ana().talents[0].own_rules] == [("STEAL",)]
    click(screen, "Back to the built-in rules")
    assert ana().talents[0].own_rules is None


def test_a_weapons_dice_are_its_own_and_armour_sets_a_defence(show, campaign):
    items = (weapon(name="Left"), weapon(name="Right"), Item("Coat", ItemKind.ARMOUR), Item("Charm"))
    screen, ana = sheet_of(show, campaign, "Gear", items=items, bases={Stat.MELEE_DEFENCE: 1})
    for name, rule in (("Left", "boost"), ("Coat", "defence, melee"), ("Charm", "ranged def")):
        click(screen, f"Edit {name}")
        pick(screen, "Add a rule", rule)
    assert ["Boost" in find(screen, f"Attack with {each}").text() for each in ("Left", "Right")] == [
        True,
        False,
    ]
    assert [totals.stat(ana(), each).value for each in (Stat.MELEE_DEFENCE, Stat.RANGED_DEFENCE)] == [1, 2]


def test_a_weapons_rule_for_another_skill_no_longer_needs_the_weapon_in_use(show, campaign):
    screen, ana = sheet_of(show, campaign, "Gear", items=(weapon(name="Cannon"),))
    click(screen, "Edit Cannon")
    pick(screen, "Add a rule", "boost")
    pick(screen, "Scope of", "coercion")
    assert pool(campaign, CheckPlan(Approach(ana().id, "COERC"))) == "ggb"
    in_popover(screen, "Conditions of", "With this weapon")
    assert "used with another skill" in reads(screen)


def test_the_d20_game_offers_only_what_it_has(show, make_campaign):
    campaign = make_campaign(GameKey.D20)
    screen, _ = sheet_of(show, campaign, "Gear", items=(Item("Rope"),))
    click(screen, "Edit Rope")
    attributes = [each.name for each in rulebook(campaign).characteristics]
    assert options_of(screen, "Add a rule") == [
        "Bonus",
        "Health",
        *attributes,
        "Another attribute for a skill…",
    ]
    pick(screen, "Add a rule", "bonus")
    chips = [each.text() for each in shown(shown(screen, RuleRow)[0], QAbstractButton)]
    assert sorted(chips) == ["+", "Skills ▾", "−", "✕"]
    assert "ttachment" not in reads(screen)


def test_a_rule_is_added_and_changed_by_keyboard(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", talents=(Talent("Hush"),))
    click(screen, "Edit Hush")
    find(screen, "Add a rule").setFocus()
    for typed in ("boost", "stealth"):
        press(screen.window().focusWidget(), Qt.Key.Key_Return)
        QTest.keyClicks(popover().focusWidget(), f"{typed}\r")
        settle()
    assert "+1 Boost on Stealth" in reads(screen)
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return):
        press(screen.window().focusWidget(), key)
    press(popover().focusWidget(), Qt.Key.Key_Up)
    assert ana().talents[0].rules[0].cost.strain == 1


def test_every_control_of_a_popover_has_a_name_and_is_reached_by_tab_within_the_screen(show, campaign):
    screen, _ = sheet_of(show, campaign, "Talents", talents=(Talent("Good Cop"),))
    click(screen, "Edit Good Cop")
    for name in ("Measure of", "Conditions of", "Cost of", "Who gets"):
        click(screen, name)
        panel, reached = popover(), set()
        while panel.focusNextChild() and panel.focusWidget() not in reached:
            reached.add(panel.focusWidget())
        wanted = {each for each in shown(panel, QWidget) if each.focusPolicy() & Qt.FocusPolicy.TabFocus}
        assert {each for each in wanted if each.isEnabled()} == reached
        assert all(each.accessibleName() for each in wanted)
        assert panel.height() < 700
        press(panel, Qt.Key.Key_Escape)


def test_a_bad_amount_is_refused_and_an_amount_of_nothing_is_pointed_out(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", talents=(Talent("Stalker"),))
    click(screen, "Edit Stalker")
    click(screen, "Lower the amount of Boost")
    assert "does nothing" in reads(screen)
    click(screen, "Lower the amount of Boost")
    assert "must be from 0" in current_message(screen)
    assert ana().talents[0].rules[0].amount.n == 0


def test_a_situation_stays_text_and_an_undo_closes_the_popover_of_a_rule_that_it_takes(show, campaign):
    screen, ana = sheet_of(show, campaign, "Talents", talents=(Talent("Hush"),))
    click(screen, "Edit Hush")
    pick(screen, "Add a rule", "boost")
    click(screen, "Conditions of")
    type_into(popover(), "Situation", "<b>at night")
    assert "+1 Boost (<b>at night)" in reads(popover())
    while ana().talents[0].rules:
        campaign.undo()
    settle()
    assert QApplication.activePopupWidget() is None
