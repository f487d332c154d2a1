"""A ground fight of three rounds and a dogfight, each reopened in mid-turn, and a fight in the d20 game."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rimward.errors import Refusal
from rimward.operations.amendments import enter_again
from rimward.operations.characters import edit_character
from rimward.operations.damage import hurt
from rimward.operations.vehicles import add_vehicle, inflict_critical
from rimward.queries.encounters import fighters, running_encounter
from rimward.queries.for_players import public_ground
from rimward.queries.log import latest, latest_roll
from rimward.queries.vehicles import fleet
from rimward.rules.characters import totals
from rimward.rules.combat.ranges import Range
from rimward.rules.log import EntryKind
from rimward.rules.vehicles.vehicle import Mount, Vehicle, Zone
from rimward.ui.shell.screens import ENCOUNTER
from tests.helpers.driving import (
    click,
    find,
    pick,
    pick_combatant,
    popover,
    press,
    reads,
    settle,
    shortcut,
    type_into,
)
from tests.helpers.fighting import minions, weapon


def drag(screen, name, to):
    """To a spot by its number from 0, or onto somebody."""
    token = find(screen, f"Token of {name}")
    there = find(screen, f"Spot {to + 1}" if isinstance(to, int) else f"Token of {to}").geometry().center()
    QTest.mousePress(token, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(token, Qt.MouseButton.LeftButton, pos=token.mapFromParent(there))
    settle()


def initiative(screen, results):
    click(screen, "Real dice")
    for name, result in results.items():
        type_into(popover(), f"What came up for {name}", result, enter=False)
    click(popover(), "Record")


def throw(screen, result, button="Real dice"):
    click(screen, button)
    type_into(popover(), "What came up", result)


def pool(screen):
    return str(find(screen, "The pool").pools[0].pool)


def sheet(window, name):
    return next(
        e.sheet
        for e in fighters(window.campaign, running_encounter(window.campaign))
        if e.sheet.name.startswith(name)
    )


def pass_to(screen, name):
    """Lets turns go by until this one can claim a slot, or has it."""
    click(screen, "Next turn")
    while not any(word in reads(find(screen, name)) for word in ("Claim", "Acting")):
        click(screen, "Next turn")
    click(screen, name)


def test_a_ground_fight_remembers_everything_over_three_rounds(window, open_window):
    screen = window.go(ENCOUNTER)
    for name, spot in (
        ("The party", 1),
        ("Dock enforcers 1", 2),
        ("Dock enforcers 2", 4),
        ("Tally", 4),
        ("Harrow", 6),
    ):
        drag(screen, name, spot)
    click(screen, "Spot 2")
    type_into(popover(), "The spot's name", "The ramp")
    click(screen, "Spot 9")
    click(popover(), "Difficult terrain")
    assert find(screen, "Spot 9").accessibleDescription() == "Difficult terrain"
    assert "Most in danger" in reads(screen)
    click(screen, "Start")
    initiative(
        screen,
        {"Kessa": "5s", "Dock enforcers 1": "4s", "Brakka": "3s"}
        | dict.fromkeys(("Tolo", "Ysel", "Dock enforcers 2", "Tally", "Harrow"), "-"),
    )

    # Who, whom, Roll and Apply. The ground gives the range.
    click(screen, "Kessa Varn")
    assert ("kessa varn can" in reads(screen).lower(), pool(screen)) == (True, "ygggpp")
    click(screen, "Token of Dock enforcers 2")
    assert "Target" in reads(find(screen, "Dock enforcers 2"))
    assert "Heavy blaster pistol can reach no further than medium range." in reads(screen)
    click(screen, "Dock enforcers 1")
    throw(screen, "2s")
    click(screen, "Apply")
    click(screen, "Take cover")
    assert "Another: 2 strain" in reads(screen)

    pass_to(screen, "Dock enforcers 1")
    click(screen, "Kessa Varn")
    assert pool(screen).endswith("ppk")
    drag(screen, "Dock enforcers 1", "Brakka")
    assert ("✓ Action" in reads(screen), sheet(window, "Dock enforcers 1").wounds) == (True, 5)

    pass_to(screen, "Kessa Varn")
    click(screen, "Aim")
    assert ("Round 2" in reads(screen), pool(screen)) == (True, "ygggbr")
    before = running_encounter(window.campaign)
    window.close()
    window = open_window()
    screen = window.go(ENCOUNTER)
    assert (running_encounter(window.campaign), pool(screen)) == (before, "ygggbr")
    assert all(each in reads(screen) for each in ("Another: 2 strain", "Past Brakka", "The ramp"))
    seen = repr(public_ground(window.campaign))
    assert ("The ramp" in seen, "Harrow" in seen) == (True, False)

    pass_to(screen, "Kessa Varn")
    screen.fight.setFocus()
    for _ in range(2):
        press(screen.fight, Qt.Key.Key_Right)
    kessa = sheet(window, "Kessa")
    assert ("Round 3" in reads(screen), kessa.strain, kessa.effects) == (True, 7, ())
    assert "Moves 1 spot" in reads(screen)


def test_a_blast_starts_with_those_in_the_melee_and_a_range_set_by_hand_holds_for_the_pair(window):
    screen = window.go(ENCOUNTER)
    click(screen, "Start")
    grenade = weapon("Blast 6", reach=Range.MEDIUM, name="Grenade")
    edit_character(
        window.campaign, sheet(window, "Kessa").id, "gear", lambda old: replace(old, items=(grenade,))
    )
    initiative(screen, {"Kessa": "9s", "Dock enforcers 1": "8s"})
    click(screen, "Kessa Varn")
    click(screen, "Dock enforcers 1")
    click(screen, "Medium")
    pick(screen, "Ally in the melee", "brakka")
    throw(screen, "1s2a")
    click(screen, "Apply")
    click(screen, "Blast")
    assert find(screen, "Apply").text() == "Apply to 3"
    pass_to(screen, "Dock enforcers 1")
    click(screen, "Kessa Varn")
    pick(screen, "Weapon", "pistol")
    assert screen.fight.attack.draft.plan.attack.range is Range.MEDIUM


def test_each_weapon_and_target_on_offer_has_its_odds(window):
    screen = window.go(ENCOUNTER)
    click(screen, "Start")
    initiative(screen, {"Kessa": "9s"})
    click(screen, "Kessa Varn")
    shown_now = next(each for each in reads(screen).splitlines() if each.endswith("Hit")).split()[0]
    for picker in ("Weapon", "Target"):
        click(screen, picker)
        assert f"{shown_now} hit" in popover().list.row_text(0)
        assert "fells" in popover().list.row_text(1)
        popover().close()


def test_a_talent_or_a_skill_is_used_without_leaving_the_fight(window):
    screen = window.go(ENCOUNTER)
    click(screen, "Start")
    initiative(screen, {"Kessa": "9s"})
    click(screen, "Kessa Varn")
    click(screen, "Check of Streetwise")
    shortcut(window, "Ctrl+R")
    assert (screen.isVisible(), latest(window.campaign, 1)[0].title) == (True, "Kessa Varn · Streetwise")
    assert ("✓ Action" in reads(screen), screen.fight.rolls.isVisible()) == (True, True)
    click(screen, "Next turn")
    assert not screen.fight.rolls.isVisible()


def test_a_dogfight_with_a_squadron(window, open_window):
    campaign = window.campaign
    pilots = minions(campaign, weapon())
    add_vehicle(
        campaign,
        Vehicle(
            "Dart",
            speed=5,
            armour=2,
            hull_threshold=6,
            pilot=pilots,
            mounts=(Mount("Twin lasers", weapon(skill="GUNN").weapon),),
        ),
    )
    screen = window.go(ENCOUNTER)
    click(screen, "New encounter")
    pick_combatant(screen, "Add a combatant", "guards")
    for each in ("a-wing", "second notice"):
        pick(screen, "Add a combatant", each)
    pick(screen, "Vehicle", "dart")
    drag(screen, "Dart 1", 5)
    click(screen, "Start")
    initiative(screen, {"Kessa": "9s", "Guards": "8s"})
    click(screen, "A-wing")
    assert all(
        each in reads(screen)
        for each in ("Kessa Varn's turn", "Laser cannons", "3 of 3 flying", "no further than close range")
    )
    drag(screen, "A-wing", "Dart 1")
    pick(screen, "Crew action", "advantage")
    throw(screen, "2s")

    window.close()
    window = open_window()
    screen = window.go(ENCOUNTER)
    click(screen, "Apply the action")
    assert "Advantage over Dart 1" in reads(find(screen, "A-wing"))
    pass_to(screen, "Guards 1")
    click(screen, "Evasive")
    assert "Twin lasers" in find(screen, "Weapon").text()
    pick(screen, "Speed of Second Notice", "2")
    pick(screen, "Shields of Second Notice", "fore to aft")
    assert all(each in reads(find(screen, "Second Notice")) for each in ("Speed 2", "Shields 0/2"))

    pass_to(screen, "Kessa Varn")
    assert "r" not in pool(screen)
    throw(screen, "4s")
    assert find(screen, "Apply").text() == "Apply: 7 hull trauma, 1 ship destroyed"
    click(screen, "Apply")
    assert "2 of 3 flying" in reads(screen)
    inflict_critical(
        window.campaign, next(e.id for e in fleet(window.campaign) if "Notice" in e.name), Zone.AFT, 50
    )
    pick(screen, "The component that fails", "shields")
    assert all(each in reads(find(screen, "Second Notice")) for each in ("Shields off", "Shields 0/0"))
    click(screen, "End the encounter")
    assert all(not each.effects and not each.hull_trauma for each in fleet(window.campaign))


def test_a_d20_attack_takes_the_weapons_dice_off_health_and_the_fallen_are_skipped(d20_window):
    window = d20_window
    shortcut(window, "Ctrl+E")
    screen = window.go(ENCOUNTER)
    initiative(screen, {"Captain": "20", "Glass": "9", "Oru": "1", "Imre": "1", "Dr.": "1"})
    assert "does not have this game's combat rules" in reads(screen)
    stalker = sheet(window, "Glass")
    hurt(window.campaign, stalker.id, totals.wound_limit(stalker) - 5)
    click(screen, "Glass stalker")
    throw(screen, "1")
    assert "hits" not in reads(screen.fight.attack)
    throw(screen, "20")
    type_into(screen, "Damage dice", "1d6+1")
    throw(screen, "4", "Real damage")
    assert (sheet(window, "Glass").wounds, "Incapacitated" in reads(screen)) == (
        totals.wound_limit(stalker),
        True,
    )
    assert latest(window.campaign, 1)[0].text == "Loses 5 health, incapacitated"
    enter_again(window.campaign, latest_roll(window.campaign, EntryKind.ROLL).id, 0, "1")
    assert sheet(window, "Glass").wounds == totals.wound_limit(stalker) - 3
    window.campaign.undo()
    attack = next(each for each in latest(window.campaign, 5) if each.record and each.record.against)
    with pytest.raises(Refusal, match="Undo that first"):
        enter_again(window.campaign, attack.id, 0, "1")
    for _ in range(8):
        click(screen, "Next turn")
        assert running_encounter(window.campaign).turns.acting != stalker.id
    for foe in (
        e.sheet for e in fighters(window.campaign, running_encounter(window.campaign)) if not e.with_pcs
    ):
        hurt(window.campaign, foe.id, totals.wound_limit(foe))
    click(screen, "Next turn")
    assert find(screen, "Target").text().startswith("Nobody")
