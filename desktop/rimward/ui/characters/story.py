"""The Story tab: motivation and history, and in the narrative game Obligation, Duty and Morality."""

from functools import partial

from rimward.operations.belongings import Shelf, discard, put
from rimward.rules.characters.character import Stake
from rimward.ui.characters.section import Section
from rimward.ui.desk import Desk
from rimward.ui.library.forms import NamedRow
from rimward.ui.widgets.chip import Chip
from rimward.ui.widgets.fields import TextField
from rimward.ui.widgets.layout import STRETCH, Card, Repeater, boxed, column, row, rule, scrolling
from rimward.ui.widgets.stepper import Stepper
from rimward.ui.widgets.text import heading

_FIRST_MORALITY = 50


class Story(Section):
    def __init__(self, desk: Desk, *, stakes: bool) -> None:
        super().__init__(desk)
        self._motivation = TextField(
            "Motivation",
            lambda text: self.edit("motivation", merge=True, motivation=text),
            placeholder="What keeps them going?",
        )
        self._motivation.setFixedHeight(62)
        self._story = TextField(
            "Story",
            lambda text: self.edit("story", merge=True, story=text),
            placeholder="Where they come from, and what has happened since.",
        )
        layout = row(
            (Card(column(heading("Motivation"), self._motivation, heading("Story"), self._story)), 1)
        )
        self._parts: list[Section] = []
        if stakes:
            self._parts = [
                _Stakes(desk, Shelf.OBLIGATIONS, "Obligation"),
                _Stakes(desk, Shelf.DUTIES, "Duty"),
                _Morality(desk),
            ]
            obligation, duty, morality = self._parts
            layout.addWidget(
                Card(column(scrolling(column(obligation, rule(), duty, rule(), morality, STRETCH)))), 1
            )
        self.setLayout(layout)

    def refresh(self) -> None:
        self._motivation.set_value(self.character.motivation)
        self._story.set_value(self.character.story)
        for part in self._parts:
            part.set_character(self.character)


class _Stakes(Section):
    def __init__(self, desk: Desk, shelf: Shelf, word: str) -> None:
        super().__init__(desk)
        self._shelf, self._word = shelf, word
        self._title, rows = heading(word), column()
        self.setLayout(column(row(self._title, STRETCH, Chip(f"+ {word}", on_click=self._add)), rows, gap=4))
        self._rows = Repeater(
            rows, lambda at: NamedRow(word, "Size", "size", (0, 999), partial(self._set, at))
        )

    def refresh(self) -> None:
        stakes = self._shelf.of(self.character)
        self._title.setText(f"{self._word} · {sum(each.size for each in stakes)}" if stakes else self._word)
        for each, stake in self._rows.pair(stakes):
            each.set_value(stake)

    def _add(self) -> None:
        put(self.campaign, self.character.id, self._shelf, Stake(f"New {self._word}"))
        self._rows.shown[-1].focus_name()

    def _set(self, at: int, stake: Stake | None) -> None:
        if stake:
            put(self.campaign, self.character.id, self._shelf, stake)
        else:
            discard(self.campaign, self.character.id, self._shelf, self._shelf.of(self.character)[at])


class _Morality(Section):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._score = Stepper(
            "Morality", high=100, on_change=lambda n: self.edit("Morality", merge=True, morality=n)
        )
        self._conflict = Stepper(
            "Conflict", high=999, on_change=lambda n: self.edit("Conflict", merge=True, conflict=n)
        )
        self._steppers = boxed(row(self._score, self._conflict))
        self._toggle = Chip(name="Track Morality", on_click=self._switch)
        self.setLayout(row(heading("Morality"), STRETCH, self._steppers, self._toggle))

    def refresh(self) -> None:
        morality = self.character.morality
        self._steppers.setVisible(morality is not None)
        self._score.set_value(morality or 0)
        self._conflict.set_value(self.character.conflict)
        self._toggle.set_runs("+ Morality" if morality is None else "Stop tracking")

    def _switch(self) -> None:
        self.edit("Morality", morality=_FIRST_MORALITY if self.character.morality is None else None)
