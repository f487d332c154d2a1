"""One rule in the editor: its sentence, and the chips that open its parts."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from rimward.rules.checks.modifier import MAX_AMOUNT, Change
from rimward.rules.mechanisms.choices import Choices, Need
from rimward.rules.mechanisms.mending import why_idle
from rimward.rules.mechanisms.names import what_words
from rimward.rules.mechanisms.rule import Per, Rule, Whom
from rimward.rules.mechanisms.when import When
from rimward.rules.text import within
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import Flow, column, row, rule
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.editors.rule_parts import (
    ConditionsForm,
    CostForm,
    MeasureForm,
    RulePart,
    WhenForm,
    WhomForm,
    ask_scope,
    left_when,
)
from rimward.ui.parts.editors.words import capitalised
from rimward.ui.parts.owners import Owner

_POPOVER_WIDTH = 700


def what_options(choices: Choices) -> list[Option[str]]:
    does, book = choices.rule.does, choices.place.book
    assert not isinstance(does, Change)
    return [Option(capitalised(what_words(does, each, book)), each) for each in choices.whats]


class RuleRow(RulePart[Rule]):
    """`on_drop` removes the rule, and `others` gives the names of what it can add to, by key."""

    def __init__(self, on_drop: Callable[[], object], others: Callable[[], Mapping[str, str]]) -> None:
        super().__init__()
        self.words = ""
        self._open: list[_PartPopover] = []
        self._sentence, self._idle = Line(wrap=True), Label(ink="bad", size=12, wrap=True)
        self._by_hand = LineField("What is done by hand")
        self._amount = Stepper(low=-MAX_AMOUNT, high=MAX_AMOUNT, on_change=self._set_amount)
        self._what, self._per = self._chip("Which", self._ask_what), self._opener("Per", MeasureForm)
        self._scope = self._chip("Skills", self._ask_scope)
        self._when = self._opener("When", partial(ConditionsForm, others))
        self._cost = self._opener("Cost", CostForm, lambda: (self.owner.within("cost"), self.choices))
        self._whom = self._opener("Who", partial(WhomForm, self._ask_where))
        self._drop = Chip(quiet("✕"), look=Look.FLAT, padding=6, on_click=on_drop)
        chips = Flow(
            self._amount, self._what, self._per, self._scope, self._when, self._cost, self._whom, gap=3
        )
        top = row((self._sentence, 1), self._drop, gap=4)
        self.setLayout(column(rule(), top, self._idle, self._by_hand, chips, gap=2))

    def _chip(self, label: str, on_click: Callable[[], object]) -> Chip:
        return Chip(Words(label, size=12), quiet("▾", 12), padding=6, on_click=on_click)

    def _opener(self, label: str, make: Callable[[], RulePart[Any]], part: "_Part | None" = None) -> Chip:
        chip: Chip = self._chip(
            label, lambda: self._ask(chip, make(), part or (lambda: (self.owner, self.choices)))
        )
        return chip

    def show_rule(self, owner: Owner[Rule], choices: Choices, name: str, words: str) -> None:
        self.show_part(owner, choices)
        value, when, self.words = owner.value, owner.value.when, words
        is_ranked = choices.place.has_ranks and choices.has_amount and value.amount.per is Per.RANK
        rate = quiet(f"{value.amount.n} per rank" if is_ranked and not value.cost.each else "", 11)
        self._sentence.set_runs(words, rate)
        self._idle.setText(why_idle(choices.place, value))
        self._idle.setVisible(bool(self._idle.text()))
        self._by_hand.setVisible(not value.acts)
        self._by_hand.show_text(owner.field("what", "what is done by hand"))
        self._amount.setVisible(choices.has_amount)
        self._amount.set_value(value.amount.n)
        self._amount.field.setAccessibleName(f"Amount of {name}")
        self._amount.less.setAccessibleName(f"Lower the amount of {name}")
        self._amount.more.setAccessibleName(f"Raise the amount of {name}")
        self._drop.setAccessibleName(f"Drop {name}")
        is_measured = value.amount.plus or value.limit or value.amount.per not in (Per.RANK, Per.ONCE)
        has_terms = replace(when, skills=(), characteristics=(), chosen=False) != When() or value.extends
        has_conditions = choices.facts or choices.moments[1:] or choices.can_be_chosen
        has_whom = choices.whoms[1:] or choices.lasts is not Need.NEVER
        # Each chip's name, whether there is anything to choose, and whether anything has been.
        chips = {
            self._what: ("Subject of", choices.whats[1:], False),
            self._per: ("Measure of", choices.has_amount and choices.pers()[1:], is_measured),
            self._scope: ("Scope of", choices.has_skills, when.skills or when.characteristics or when.chosen),
            self._when: ("Conditions of", has_conditions, has_terms),
            self._cost: ("Cost of", choices.can_be_chosen, value.cost),
            self._whom: ("Who gets", has_whom, value.lasts or value.whom is not Whom.OWNER),
        }
        for chip, (title, is_offered, is_set) in chips.items():
            chip.setAccessibleName(f"{title} {name}")
            chip.setVisible(bool(is_offered))
            chip.set_chosen(bool(is_set))
        for each in list(self._open):
            each.refresh()

    def focus_first(self) -> None:
        firsts: tuple[QWidget, ...] = (self._by_hand, self._scope, self._amount.field, self._when, self._drop)
        next(each for each in firsts if each.isVisibleTo(self)).setFocus()

    def _set_amount(self, n: int) -> None:
        self.change(
            amount=replace(self.value.amount, n=within(n, self.choices.lowest, MAX_AMOUNT, "An amount"))
        )

    def _ask_what(self) -> None:
        OptionList(
            self._what, what_options(self.choices), lambda what: self.change(what=what), self.value.what
        )

    def _ask_scope(self) -> None:
        ask_scope(self._scope, self.value.when, self.choices, lambda new: self.change(when=new))

    def _ask_where(self, anchor: Chip) -> None:
        self._ask(anchor, WhenForm(), lambda: (left_when(self.owner), self.choices.left))

    def _ask(self, anchor: Chip, form: RulePart[Any], part: "_Part") -> None:
        commit_typing(self.window())
        popover = _PartPopover(anchor, self, form, part)
        self._open.append(popover)
        popover.closed.connect(partial(self._forget, popover))

    def _forget(self, popover: "_PartPopover") -> None:
        self._open = [each for each in self._open if each is not popover]

    def hideEvent(self, event: QHideEvent) -> None:
        # An undo can take the rule away from under its popover.
        for each in reversed(self._open):
            each.close()


_Part = Callable[[], tuple[Owner[Any], Choices | None]]


class _PartPopover(Popover):
    """A form for a part of a rule, above the rule's sentence, which the popover may cover."""

    def __init__(self, anchor: Chip, of: RuleRow, form: RulePart[Any], part: _Part) -> None:
        super().__init__(anchor)
        self._row, self._form, self._part = of, form, part
        self._words = Label(bold=True, wrap=True)
        foot = row((self._words, 1), Chip("Done", on_click=self.close))
        self.refresh()
        self.open(column(form, rule(), foot), width=_POPOVER_WIDTH)

    def refresh(self) -> None:
        owner, choices = self._part()
        if not choices:
            self.close()
            return
        self._form.show_part(owner, choices)
        self._words.setText(self._row.words)
        if self.isVisible():
            self._refit()

    def _refit(self) -> None:
        """It grows downwards, so that its chips stay put, for as long as the screen has room."""
        self._form.updateGeometry()
        self.fit()
        room = self.screen().availableGeometry()
        self.move(self.x(), max(min(self.y(), room.bottom() - self.height()), room.top()))
