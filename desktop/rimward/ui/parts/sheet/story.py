"""The Story tab: motivation and history, and in the narrative game Obligation, Duty and Morality."""

from functools import partial

from rimward.operations.belongings import SheetList, remove_belonging, save_belonging
from rimward.queries.library import catalogue
from rimward.rules.characters.character import ObligationOrDuty
from rimward.rules.definitions.motives import MotiveKind
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import TextField
from rimward.ui.kit.widgets.layout import STRETCH, Card, Repeater, boxed, column, row, rule, scrolling
from rimward.ui.kit.widgets.pager import Pager
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.named_row import NamedRow
from rimward.ui.parts.sheet.section import Section

_FIRST_MORALITY = 50


class Story(Section):
    needs_height = True

    def __init__(self, context: Context, *, obligations: bool) -> None:
        super().__init__(context)
        self._motivation = TextField("Motivation", placeholder="What keeps them going?")
        self._motivation.setFixedHeight(82)
        self._story = TextField("Story", placeholder="Where they come from, and what has happened since.")
        layout = row(
            (Card(column(heading("Motivation"), self._motivation, heading("Story"), self._story)), 1)
        )
        self._parts: list[Section] = []
        if obligations:
            self._parts = [
                _ObligationsOrDuties(context, SheetList.OBLIGATIONS, "Obligation"),
                _ObligationsOrDuties(context, SheetList.DUTIES, "Duty"),
                _Morality(context),
            ]
            obligation, duty, morality = self._parts
            layout.addWidget(
                Card(column(scrolling(column(obligation, rule(), duty, rule(), morality, STRETCH)))), 1
            )
        self.setLayout(layout)

    def refresh(self) -> None:
        self._motivation.show_text(self.owner.field("motivation"))
        self._story.show_text(self.owner.field("story"))
        for part in self._parts:
            part.set_character(self.character)


class _ObligationsOrDuties(Section):
    def __init__(self, context: Context, sheet_list: SheetList, word: str) -> None:
        super().__init__(context)
        self._sheet_list, self._word = sheet_list, word
        self._title, rows = heading(word), column()
        self._pager = Pager(f"entries of {word}", self.refresh)
        self.setLayout(
            column(row(self._title, STRETCH, self._pager, Chip(f"+ {word}", on_click=self._add)), rows, gap=4)
        )
        self._rows = Repeater(
            rows, lambda at: NamedRow(word, "Size", "size", (0, 999), partial(self._set, at))
        )

    def refresh(self) -> None:
        entries = self._sheet_list.of(self.character)
        self._title.setText(f"{self._word} · {sum(each.size for each in entries)}" if entries else self._word)
        for each, entry in self._rows.pair(self._pager.page_of(entries)):
            each.show_owner(self.owner_of(self._sheet_list, entry))
            known = catalogue(self.campaign).motives_of(MotiveKind(self._word.lower()))
            each.complete_from(motive.name for motive in known)

    def _add(self) -> None:
        self._pager.turn_to(len(self._sheet_list.of(self.character)))
        save_belonging(
            self.campaign, self.character.id, self._sheet_list, ObligationOrDuty(f"New {self._word}")
        )
        self._rows.shown[-1].focus_name()

    def _set(self, at: int, entry: ObligationOrDuty | None) -> None:
        if entry:
            save_belonging(self.campaign, self.character.id, self._sheet_list, entry)
        else:
            remove_belonging(
                self.campaign,
                self.character.id,
                self._sheet_list,
                self._sheet_list.of(self.character)[self._pager.start + at],
            )


class _Morality(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._score = Stepper(
            "Morality", high=100, on_change=lambda n: self.edit("Morality", merge=True, morality=n)
        )
        self._conflict = Stepper(
            "Conflict", high=999, on_change=lambda n: self.edit("Conflict", merge=True, conflict=n)
        )
        self._steppers = boxed(row(self._score, self._conflict, STRETCH))
        self._toggle = Chip(name="Track Morality", on_click=self._switch)
        self.setLayout(column(row(heading("Morality"), STRETCH, self._toggle), self._steppers, gap=4))

    def refresh(self) -> None:
        morality = self.character.morality
        self._steppers.setVisible(morality is not None)
        self._score.set_value(morality or 0)
        self._conflict.set_value(self.character.conflict)
        self._toggle.set_runs("+ Morality" if morality is None else "Stop tracking")

    def _switch(self) -> None:
        self.edit("Morality", morality=_FIRST_MORALITY if self.character.morality is None else None)
