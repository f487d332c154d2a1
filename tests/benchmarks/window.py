"""From a click to a repainted window: changing a modifier, with the odds' caches emptied, and rolling."""

import gc
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QAbstractButton

from rimward.operations.campaigns import create_campaign
from rimward.operations.contests import set_contest
from rimward.operations.encounters import remove_combatant
from rimward.operations.fights import end_encounter
from rimward.queries.characters import party
from rimward.queries.encounters import running_encounter
from rimward.rules.characters.character import Kind
from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.checks.modifier import Change, Modifier
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.when import Moment
from rimward.ui.shell.screens import CONTEST, ENCOUNTER, TABLE
from tests.benchmarks._common import Times, forget_odds, offscreen_window, painted, peak_megabytes
from tests.benchmarks._stock import stock_up
from tests.helpers.driving import click, find, popover
from tests.helpers.fighting import fight_of, fighter, plan_of, weapon
from tests.helpers.fixtures import add

CLICKS, ROLLS = 100, 40


def modify(root):
    buttons = [find(root, f"{verb} Boost", QAbstractButton) for verb in ("Raise", "Lower")]
    readings = []
    for turn in range(CLICKS):
        forget_odds()
        readings.append(painted(buttons[turn % 2].click))
    print(f"  modifier to odds: {Times.of(readings)}")


def roll(window):
    button, presenter = window.roll_buttons().roll, window.context.presenter
    firsts, results = [], []
    for _ in range(ROLLS):
        firsts.append(painted(button.click))
        assert presenter.is_holding, "no dice are rolling"
        results.append(painted(presenter.land))
    print(f"  Roll to first frame: {Times.of(firsts)}\n  landing to result: {Times.of(results)}")


def offered(screen):
    """The first list has no odds, and shows what any list takes to open."""
    for name in ("Concealment", "Weapon", "Target"):
        readings = []
        for _ in range(ROLLS):
            forget_odds()
            readings.append(painted(find(screen, name, QAbstractButton).click))
            popover().close()
        print(f"  opening the list {name}: {Times.of(readings)}")


def _is_in_an_attack(rule):
    """Whether a rule would be counted or offered in a shot, which makes its talent one of the costliest."""
    is_in_time = rule.when.moment in (Moment.OWN, Moment.AGAINST, Moment.HIT)
    return is_in_time and rule.when.covers("RANGLT", "AG")


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.rimward")
        create_campaign(path, "Bench", GameKey.NARRATIVE)
        stock_up(folder, path)
        window, _ = offscreen_window(folder, path)
        window.settings.change(animate=True)
        ratings = [(3, 3), (4, 2), (2, 4), (5, 1), (4, 4), (3, 2)]
        cast = [
            add(window.campaign, f"Pilot {n}", INT=a, ranks={"ASTRO": b}) for n, (a, b) in enumerate(ratings)
        ]

        modifiers = (Modifier(Change.SETBACK, 1), Modifier(Change.UPGRADE_DIFFICULTY, 2))
        plan = CheckPlan(Approach(cast[0], "ASTRO"), 5, helpers=tuple(cast[1:5]), modifiers=modifiers)
        window.go(TABLE).panels.start_check(plan)
        print(
            f"A check of up to {len(find(window, 'The pool').pools[0].pool.dice) + 1} dice with four helpers"
        )
        modify(window)
        roll(window)

        print("A check of up to 60 dice")
        before = peak_megabytes()
        window.go(TABLE).panels.start_check(
            CheckPlan(Approach(cast[0], "ASTRO"), 26, modifiers=(Modifier(Change.PROFICIENCY, 30),))
        )
        modify(window)
        roll(window)
        print(f"  peak memory grew by {peak_megabytes() - before:.0f} MB")

        print("An attack by one with 60 talents on another")
        acting = [each for each in stock_talents().values() if any(map(_is_in_an_attack, each.rules))]
        talents = tuple({each.key: each for each in (*acting, *stock_talents().values())}.values())[:60]
        who, target = (
            fighter(window.campaign, name, weapon("Accurate 1, Pierce 2"), talents=talents) for name in "AB"
        )
        window.go(TABLE).panels.start_check(plan_of(window.campaign, who, target))
        modify(window)

        print("The odds of an attack in a fight, for three weapons and eight targets")
        arms = [weapon(each, damage=n) for n, each in enumerate(("Pierce 2", "Accurate 1", "Auto-fire"), 6)]
        gunner = fighter(window.campaign, "0 Gunner", *arms, ranks={"RANGLT": 3})
        foes = [fighter(window.campaign, f"Foe {n}", kind=Kind.RIVAL, stats={"soak": n}) for n in range(8)]
        fight_of(window.campaign, *foes)
        for each in party(window.campaign):
            if each.id != gunner:
                remove_combatant(window.campaign, running_encounter(window.campaign).id, each.id)
        screen = window.go(ENCOUNTER)
        modify(screen)
        offered(screen)
        end_encounter(window.campaign)

        print("A six-way contest")
        set_contest(window.campaign, ContestSetup("ASTRO", 3).joined_by(cast))
        window.go(CONTEST)
        click(find(window, "Contestant Pilot 0"), "Modify")
        modify(popover())
        popover().close()
        roll(window)
        print(f"A full garbage collection, which waits for an idle moment: {painted(gc.collect)[0]:.0f} ms")


if __name__ == "__main__":
    main()
