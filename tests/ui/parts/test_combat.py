import pytest
from PySide6.QtCore import Qt

from rimward.operations.characters import set_in_scene
from rimward.operations.fights import claim_slot, start_on_the_spot
from rimward.queries.characters import character, party
from rimward.rules.characters.character import Kind
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.talent import Talent
from rimward.rules.combat.ranges import Range
from rimward.ui.kit.widgets.messages import current_message
from rimward.ui.parts.combat.attack import AttackPanel
from rimward.ui.shell.screens import ENCOUNTER
from tests.helpers.driving import click, find, menu, pick, popover, press, reads, shortcut, shown, type_into
from tests.helpers.fighting import fighter, minions, weapon


@pytest.fixture
def table(campaign, open_window):
    """Opens the window on whoever the test has added, with the NPCs given in the scene."""

    def opened(*npcs):
        for who in npcs:
            set_in_scene(campaign, who, True)
        campaign.close()
        return open_window(campaign.path)

    return opened


def pool(root):
    return str(find(root, "The pool").pools[0].pool)


def enter(root, symbols):
    click(root, "Real dice")
    type_into(popover(), "What came up", symbols)


def test_an_attack_is_declared_by_clicks(campaign, table):
    fighter(campaign, "Ana", weapon("Stun setting, Accurate 1"), weapon(name="Spare"))
    fighter(campaign, "Bo")
    window = table(fighter(campaign, "Boss", kind=Kind.NEMESIS, stats={"adversary": 1}))
    pick(window, "More for Ana", "attack")
    assert pool(window) == "gggbr"
    for name in ("Stun", "Cover", "Aim", "Aim", "Boss's Adversary", "Long"):
        click(window, name)
    assert (pool(window), current_message(window)) == (
        "gggbbbpk",
        "A stun setting can reach no further than short range.",
    )
    pick(window, "Ally in the melee", "bo")
    pick(window, "Second weapon", "spare")
    shortcut(window, "Ctrl+Shift+B")
    assert pool(window) == "gggbbbrpkk"
    click(window, "Clear")
    pick(window, "Weapon", "unarmed")
    assert (pool(window), find(window, "Engaged").isChecked()) == ("ggrp", True)


def test_a_weapon_that_can_never_fire_gives_way_to_the_next(campaign, table):
    fighter(campaign, "Ana", weapon(skill="GUNN", reach=Range.ENGAGED))
    window = table()
    click(window, "Attack")
    pick(window, "Weapon", "gun")
    assert (pool(window), current_message(window)) == ("ggpp", "Gun can reach no further than engaged range.")


def test_the_offer_explains_itself_survives_a_restart_and_comes_back_with_undo(campaign, table, open_window):
    fighter(campaign, "Ana", weapon("Pierce 1"))
    boss = fighter(campaign, "Boss", kind=Kind.NEMESIS, talents=(Talent("Reflect"),))
    window = table(boss)
    shortcut(window, "Ctrl+Shift+K")
    enter(window, "2s3a")
    window.close()
    window = open_window(campaign.path)
    click(window, "Attack")
    assert "Gun 6 + 2 successes − soak 2 (3 less Pierce 1)" in reads(window)
    type_into(window, "Damage", "9")
    click(window, "Reflect")
    assert find(window, "Apply").text() == "Apply: 4 wounds, 3 strain"
    click(window, "Apply")
    click(window, "Critical injury")
    type_into(window, "Real d100", "62", enter=False)
    click(window, "Apply")
    hurt = character(window.campaign, boss)
    assert (hurt.wounds, hurt.strain, hurt.effects[0].name) == (4, 3, "Slightly Dazed")
    click(window, "Next attack")
    for _ in range(2):
        shortcut(window, "Ctrl+Z")
    assert find(window, "Apply").text() == "Apply: 6 wounds"


def test_a_turn_in_an_encounter_drops_minions_and_moves_on_to_the_next_foe(campaign, table):
    ana = fighter(campaign, "Ana", weapon("Blast 5"))
    guards, thug = minions(campaign, size=2), fighter(campaign, "Thug", kind=Kind.RIVAL)
    window = table(guards, thug)
    start_on_the_spot(window.campaign)
    screen = window.go(ENCOUNTER)
    window.campaign.random.load("gg", "ss ss")
    shortcut(window, "Ctrl+R")
    claim_slot(window.campaign, ana)
    (panel,) = shown(screen, AttackPanel)
    assert panel.height() <= 260
    window.campaign.random.load("gggp", "ss ss aa -")
    click(panel, "Roll")
    assert find(panel, "Apply").text() == "Apply: 7 wounds, one falls"
    click(panel, "Apply")
    for name in ("Blast", "Thug"):
        click(panel, name)
    press(find(panel, "Apply"), Qt.Key.Key_Return)
    assert [character(window.campaign, who).wounds for who in (guards, thug)] == [13, 6]
    click(panel, "Next attack")
    assert (find(panel, "Target").value, window.context.live.offered) == (thug, None)


def test_damage_healing_and_conditions_by_hand(campaign, table):
    ana = fighter(campaign, "Ana")
    window = table()
    pick(window, "More for Ana", "damage")
    care = popover()
    type_into(care, "Amount", "11")
    type_into(care, "Amount", "2", enter=False)
    for name in ("Heal", "Suffer strain", "Stimpack", "Prone", "Staggered", "Prone"):
        click(care, name)
    type_into(care, "Condition", "<b>Sticky</b>")
    one = character(window.campaign, ana)
    assert (one.wounds, one.strain, [each.name for each in one.effects]) == (
        1,
        2,
        ["Staggered", "<b>Sticky</b>"],
    )
    assert find(care, "Stimpack").text() == "Stimpack heals 4, none carried"
    click(care, "Party rests")
    assert character(window.campaign, ana).wounds == 0


def test_the_d20_game_has_only_health_and_conditions(d20_window):
    first = party(d20_window.campaign)[0]
    shortcut(d20_window, "Ctrl+Shift+D")
    type_into(popover(), "Amount", "3")
    assert character(d20_window.campaign, first.id).wounds == first.wounds + 3
    assert not {"soak", "Stimpack", "Prone", "strain"} & set(reads(popover()).split())


def test_the_best_healer_treats_wounds_and_then_an_injury(campaign, table):
    ana = fighter(campaign, "Ana", wounds=7, effects=(Effect("Maimed", severity=3),))
    fighter(campaign, "Doc", ranks={"MED": 2})
    window = table()
    pick(window, "More for Ana", "damage")
    click(popover(), "Treat")
    form = popover()
    click(form, "No equipment")
    assert pool(form) == "yypp"
    enter(form, "3s")
    click(form, "Apply")
    assert "Treated once in this encounter already." in reads(form)
    pick(form, "Ailment", "maimed")
    enter(form, "1s")
    click(form, "Apply")
    assert (character(window.campaign, ana).wounds, character(window.campaign, ana).effects) == (4, ())


def test_strain_is_recovered_with_the_better_skill(campaign, table):
    ana = fighter(campaign, "Ana", strain=5, ranks={"DISC": 1})
    window = table()
    menu(window, "Recover strain")
    assert find(popover(), "Discipline for Ana").isChecked()
    window.campaign.random.load("yg", "ss s")
    click(popover(), "Roll")
    assert character(window.campaign, ana).strain == 2


def test_a_real_d100_is_asked_for_when_the_hit_passes_the_threshold(campaign, table):
    fighter(campaign, "Ana", weapon())
    boss = fighter(campaign, "Boss", kind=Kind.NEMESIS, wounds=12)
    window = table(boss)
    shortcut(window, "Ctrl+Shift+K")
    enter(window, "1s")
    type_into(window, "Real d100", "31")
    click(window, "Apply")
    assert character(window.campaign, boss).suffers("STUNNED")
