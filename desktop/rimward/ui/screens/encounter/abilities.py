"""What the acting combatant can do: their talents and powers, and the skills that they have."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.queries.checks import ready_check
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import Learned
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.mechanisms.names import name_of
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.prose import line_runs
from rimward.ui.kit.widgets.runs import pool_runs, strong
from rimward.ui.kit.widgets.text import Label, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.words import description, state_mark, summary
from rimward.ui.parts.sheet.entries import Button
from rimward.ui.parts.sheet.usable import Usable

_ENTRIES, _SKILLS, _WORDS = 24, 10, 170


class _Row(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._words, self._state, buttons = Line(wrap=True), Line(), row(gap=4)
        self._buttons = Repeater(buttons, lambda _: Chip(padding=7))
        self.setLayout(row((self._words, 1), self._state, buttons, gap=6))

    def show_entry(self, entry: Learned | Item | Effect, buttons: list[Button], book: Rulebook) -> None:
        ranks = f" {entry.ranks}" if isinstance(entry, Learned) and entry.ranks > 1 else ""
        text = " ".join(description(entry)[: 4 * _WORDS].split())
        self._words.set_runs(
            strong(entry.name + ranks),
            *line_runs(shortened(summary(entry, book) or text, _WORDS), "quiet", 12),
        )
        set_tip(self._words, text)
        self._state.set_runs(*([state_mark(entry)] if isinstance(entry, Learned) and not buttons else []))
        for chip, button in self._buttons.pair(buttons):
            chip.set_runs(*button.runs)
            chip.setAccessibleName(f"{button.name} {entry.name}")
            chip.set_chosen(button.chosen)
            set_tip(chip, button.tip)
            chip.on_click = partial(button.run, entry, chip)


class Abilities(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shown: Character | None = None
        rows, skills = column(gap=4), Flow(gap=4)
        self._rows, self._skills = (
            Repeater(rows, lambda _: _Row()),
            Repeater(skills, lambda _: Chip(padding=7)),
        )
        self._rest = Label(ink="quiet", size=12, wrap=True)
        self.setLayout(column(scrolling(column(rows, self._rest, skills, STRETCH, gap=8))))

    def show_character(self, sheet: Character | None) -> None:
        if sheet is not None and sheet == self._shown:
            return
        self._shown, book = sheet, self._context.book
        entries = self._entries(sheet) if sheet else []
        for line, (entry, buttons) in self._rows.pair(entries[:_ENTRIES]):
            line.show_entry(entry, buttons, book)
        more = len(entries) - _ENTRIES
        self._rest.setText(
            f"And {more} more on the sheet." * (more > 0)
            if sheet
            else "Choose who acts, to see what they can do."
        )
        self._rest.setVisible(bool(self._rest.text()))
        for chip, plan in self._skills.pair(self._checks(sheet) if sheet else []):
            name = name_of(plan.approach.skill or "", book)
            pool = ready_check(self._context.campaign, replace(plan, difficulty=0)).pools[0].pool
            chip.set_runs(name, *pool_runs(replace(pool, target=None), 12))
            chip.setAccessibleName(f"Check of {name}")
            chip.on_click = partial(self._context.check_wanted.emit, plan)

    def _entries(self, sheet: Character) -> list[tuple[Learned | Item | Effect, list[Button]]]:
        """Those that can be used come first. An item or an effect is listed only if it can."""
        usable = Usable(self._context, sheet)
        every: list[Learned | Item | Effect] = [*sheet.effects, *sheet.learned, *sheet.items]
        found = ((each, [e for e in usable.buttons(each) if e.name != "Compare"]) for each in every)
        return sorted(
            ((e, buttons) for e, buttons in found if buttons or isinstance(e, Learned)),
            key=lambda e: not e[1],
        )

    def _checks(self, sheet: Character) -> list[CheckPlan]:
        """The skills with the most ranks, but for those that weapons use."""
        book, of_weapons = self._context.book, {each.weapon.skill for each in sheet.items if each.weapon}
        ranks = {
            each.key: n
            for each in book.skills
            if each.key not in of_weapons and (n := totals.rank(sheet, each.key))
        }
        best = sorted(ranks, key=lambda key: -ranks[key])[:_SKILLS]
        return [CheckPlan(Approach(sheet.id, key), book.game.usual_difficulty) for key in best]
