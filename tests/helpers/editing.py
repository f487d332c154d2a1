"""Builds a rule in the rules editor, by clicks."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from rimward.operations.characters import add_character
from rimward.queries.characters import character
from rimward.rules.characters.character import Character
from rimward.rules.mechanisms.additions import additions
from rimward.rules.mechanisms.rule import Until
from rimward.rules.mechanisms.when import ALWAYS
from rimward.ui.parts.editors import rule_parts as names
from rimward.ui.parts.editors.rule_row import RuleRow
from rimward.ui.parts.editors.words import UNTIL
from rimward.ui.screens.characters.screen import CharactersScreen
from tests.helpers.driving import click, find, popover, press, shown, type_into


def choose(root, name, value):
    """Opens a list and takes the option whose value is `value`, or fits it if that is a function."""
    if name:
        click(root, name)
    options = find(popover(), "Choices")
    fits = value if callable(value) else lambda each: each == value
    at = next(at for at, each in enumerate(options.values) if fits(each.value))
    options.setCurrentIndex(options.model().index(at, 0))
    press(options, Qt.Key.Key_Return)


def _done():
    click(popover(), "Done")


def _tick(label):
    if not find(popover(), label, QAbstractButton).isChecked():
        click(popover(), label)


def _set_amount(what, now, wanted):
    if now().per is not wanted.per:
        choose(popover(), f"{what} goes by", wanted.per)
    if now().of != wanted.of:
        choose(popover(), f"{what} is measured by", wanted.of)
    type_into(popover(), f"{what} on top", str(wanted.plus))
    type_into(popover(), what, str(wanted.n))


def _set_when(now, wanted):
    if now().moment is not wanted.moment:
        click(popover(), names.MOMENTS[wanted.moment])
    for fact in (*(each for each in now().needs if each not in wanted.needs), *wanted.needs):
        if (fact in now().needs) != (fact in wanted.needs):
            click(popover(), names.FACT_NAMES[fact])
    for band in wanted.ranges:
        click(popover(), band.capitalize())
    if wanted.situation:
        type_into(popover(), "Situation", wanted.situation)


def _set_scope(root, name, now, wanted):
    for key in wanted.skills[len(now().skills) :]:
        choose(root(), name, lambda when, key=key: key in when.skills)
    for key in wanted.characteristics:
        choose(root(), name, lambda when, key=key: key in when.characteristics)
    if wanted.chosen:
        choose(root(), name, lambda when: when.chosen)


def _set_cost(row, cost):
    click(row, "Cost of")
    type_into(popover(), "Strain", str(cost.strain))
    type_into(popover(), "Credits", str(cost.credits))
    if cost.symbols:
        _tick(names.SYMBOLS[cost.symbols[0]])
        type_into(popover(), "Symbols", str(len(cost.symbols)))
    _tick(names.TAKES[cost.takes])
    if row.value.cost.uses is not cost.uses:
        click(popover(), names.HOW_OFTEN[cost.uses])
    for label in ["A Destiny point"] * cost.destiny + ["Up to once per rank"] * cost.each:
        click(popover(), label)
    _done()


def _set_whom(row, rule):
    def left():
        return row.value.lasts.when or ALWAYS

    click(row, "Who gets")
    if row.value.whom is not rule.whom:
        click(popover(), names.WHOMS[rule.whom])
    if rule.people and row.choices.has_people:
        click(popover(), "Only so many")
        _set_amount("People", lambda: row.value.people, rule.people)
    if rule.lasts:
        _tick(UNTIL[rule.lasts.until])
    if rule.lasts and rule.lasts.until is Until.ROUNDS_PASS:
        _set_amount("Rounds", lambda: row.value.lasts.rounds, rule.lasts.rounds)
    if rule.lasts and rule.lasts.when:
        click(popover(), "When while it lasts")
        _set_when(left, rule.lasts.when)
        _done()
        _set_scope(popover, "Skills while it lasts", left, rule.lasts.when)
    _done()


def _add(root, place, rule):
    fitting = (each for each in additions(place) if each.rules[0].does is rule.does and not each.rules[1:])
    addition = next(
        each for each in fitting if each.asks_what or each.rules[0].what == rule.what or not rule.acts
    )
    choose(root, "Add a rule", lambda each: each.name == addition.name)
    if addition.asks_skill:
        choose(root, None, rule.when.skills[0] if rule.when.skills else lambda _: True)
    if addition.asks_what:
        choose(root, None, rule.what)
    row = shown(root, RuleRow)[-1]
    if addition.asks_skill and not rule.when.skills:
        choose(row, "Scope of", lambda when: not when.skills)
    if not rule.acts:
        type_into(row, "What is done by hand", rule.what)
    return row


def build(root, place, rule):
    """Adds a rule to the entry that is open in `root`, and gives what has been stored."""
    row = _add(root, place, rule)
    if rule.extends or row.value.when != rule.when:
        if row.choices.facts or row.choices.moments[1:]:
            click(row, "Conditions of")
            if rule.extends:
                choose(popover(), "Adds to", rule.extends)
            _set_when(lambda: row.value.when, rule.when)
            _done()
        _set_scope(lambda: row, "Scope of", lambda: row.value.when, rule.when)
    if row.value.cost != rule.cost:
        _set_cost(row, rule.cost)
    if (row.value.whom, row.value.people, row.value.lasts) != (rule.whom, rule.people, rule.lasts):
        _set_whom(row, rule)
    if row.choices.has_amount and (row.value.amount, row.value.limit) != (rule.amount, rule.limit):
        click(row, "Measure of")
        _set_amount("Amount", lambda: row.value.amount, rule.amount)
        if rule.limit:
            type_into(popover(), "No higher than", str(rule.limit))
        _done()
    return row.value


def on_tab(tab):
    """For `show`: the Characters screen, without laying out the skills on the way to this tab."""

    def make(context):
        (screen := CharactersScreen(context)).sheet.show_tab(tab)
        return screen

    return make


def sheet_of(show, campaign, tab, **fields):
    """Shows a new character on a tab. Gives the screen, and a function that reads the stored character."""
    who = add_character(campaign, Character("Ana", **fields)).id
    screen = show(on_tab(tab), campaign)
    screen.show_character(who)
    click(screen, tab)
    return screen, partial(character, campaign, who)


def options_of(root, name):
    """The labels of the list that a chip opens."""
    click(root, name)
    labels = [each.label for each in find(popover(), "Choices").values]
    press(popover(), Qt.Key.Key_Escape)
    return labels
