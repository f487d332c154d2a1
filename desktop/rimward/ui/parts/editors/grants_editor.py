"""The one editor of what a talent, an item or an effect grants."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.rules.characters.grants import CheckGrant, Grants, Stat, block_stats
from rimward.rules.checks.modifier import Change
from rimward.rules.text import signed
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.pager import Pager
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Run, quiet, spoken
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.check.modifiers import change_runs
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.form import Form

Choice: TypeAlias = Option[Callable[[], object]]


@dataclass(frozen=True)
class _Grant:
    """One line of the editor. `store` takes its new amount, or None to remove it."""

    title: list[Run]
    store: Callable[[Any], object]
    amount: int | None = None
    scope: str = ""
    choices: Callable[[], list[Choice]] = list


def _offer(anchor: QWidget, choices: list[Choice]) -> None:
    OptionList(anchor, choices, lambda action: action())


class GrantsEditor(Form[Grants]):
    def __init__(self, context: Context, on_change: Callable[[Grants], object]) -> None:
        super().__init__(on_change)
        self._context = context
        self._add: Chip = Chip(
            "+ Add a modifier", name="Add a modifier", on_click=lambda: _offer(self._add, self._additions())
        )
        lines, self._pager = column(gap=4), Pager("modifiers", lambda: self._show(self.value))
        self.setLayout(column(row(heading("Modifiers"), STRETCH, self._pager, self._add), lines, gap=4))
        self._rows = Repeater(lines, lambda _: _Row())
        self.shows.append(self._show)

    def _show(self, _: Grants) -> None:
        for each, grant in self._rows.pair(self._pager.page_of(list(self._grants()))):
            each.set_value(grant)

    def _grants(self) -> Iterator[_Grant]:
        book, grants = self._context.book, self.value
        for at, check in enumerate(grants.checks):
            amount, scopes = partial(self._set_amount, at), partial(self._scopes, at)
            yield _Grant(change_runs(check.change), amount, check.amount, f"on {check.scope(book)}", scopes)
        names = {each.key: each.name for each in book.characteristics}
        for key, n in grants.characteristics.items():
            yield _Grant([names.get(key, key)], partial(self._set, "characteristics", key), n)
        for which, n in grants.stats.items():
            yield _Grant([which.called(book)], partial(self._set, "stats", which), n)
        for skill, key in grants.links.items():
            title = book.skill[skill].name if skill in book.skill else skill
            store, links = partial(self._set, "links", skill), partial(self._links, skill)
            yield _Grant([title], store, None, f"uses {names.get(key, key)}", links)

    def _additions(self) -> list[Choice]:
        book, grants = self._context.book, self.value
        choices: list[Choice] = [
            Option(
                each.label,
                partial(self.change, checks=(*grants.checks, CheckGrant(each))),
                [quiet("on checks")],
            )
            for each in Change
            if (each is Change.BONUS) != book.game.has_symbols
        ]
        amounts: list[tuple[str, str, str]] = [
            (each.called(book), "stats", each)
            for each in (Stat if book.game.has_combat_rules else block_stats(book))
        ]
        amounts += [(each.name, "characteristics", each.key) for each in book.characteristics]
        choices += [
            Option(label, partial(self._set, field, key, getattr(grants, field).get(key, 0) + 1))
            for label, field, key in amounts
        ]
        return [*choices, Option(f"Another {book.game.characteristic_word} for a skill…", self._ask_skill)]

    def _ask_skill(self) -> None:
        skills = [Option(each.name, each.key) for each in self._context.book.skills]
        OptionList(self._add, skills, lambda skill: _offer(self._add, self._links(skill)))

    def _links(self, skill: str) -> list[Choice]:
        characteristics = self._context.book.characteristics
        return [Option(each.name, partial(self._set, "links", skill, each.key)) for each in characteristics]

    def _scopes(self, at: int) -> list[Choice]:
        """The choices of which checks a modifier applies to.

        Picking a skill or a characteristic adds it to those chosen, or takes it away.
        """
        book, check = self._context.book, self.value.checks[at]
        choices: list[Choice] = [
            Option("All checks", partial(self._set_check, at, skills=(), characteristics=()))
        ]
        for field, entries in (("characteristics", book.characteristics), ("skills", book.skills)):
            chosen: tuple[str, ...] = getattr(check, field)
            for each in entries:
                has = each.key in chosen
                keys = tuple(key for key in chosen if key != each.key) if has else (*chosen, each.key)
                choices.append(
                    Option(each.name, partial(self._set_check, at, **{field: keys}), ["✓"] if has else [])
                )
        return choices

    def _set(self, field: str, key: str, value: int | str | None) -> None:
        entries = getattr(self.value, field) | {key: value}
        self.change(**{field: {key: each for key, each in entries.items() if each is not None}})

    def _set_check(self, at: int, **changes: Any) -> None:
        checks = self.value.checks
        self.change(checks=(*checks[:at], replace(checks[at], **changes), *checks[at + 1 :]))

    def _set_amount(self, at: int, amount: int | None) -> None:
        if amount is None:
            self.change(checks=self.value.checks[:at] + self.value.checks[at + 1 :])
        else:
            self._set_check(at, amount=amount)


class _Row(QWidget):
    _grant: _Grant

    def __init__(self) -> None:
        super().__init__()
        self._title = Line()
        self._title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self._amount = Stepper(low=-99, on_change=lambda n: self._grant.store(n), written=signed)
        self._scope: Chip = Chip(on_click=lambda: _offer(self._scope, self._grant.choices()), padding=7)
        self._remove = Chip(quiet("✕"), look=Look.FLAT, padding=6, on_click=lambda: self._grant.store(None))
        self.setLayout(row(self._title, self._amount, self._scope, STRETCH, self._remove, gap=6))

    def set_value(self, grant: _Grant) -> None:
        self._grant, name = grant, spoken(grant.title[-1:])
        self._title.set_runs(*grant.title)
        self._amount.setVisible(grant.amount is not None)
        self._amount.set_value(grant.amount or 0)
        self._scope.setVisible(bool(grant.scope))
        self._scope.set_runs(grant.scope, quiet("▾"))
        set_tip(self._scope, grant.scope)
        self._amount.field.setAccessibleName(f"Amount of {name}")
        self._amount.less.setAccessibleName(f"Lower the amount of {name}")
        self._amount.more.setAccessibleName(f"Raise the amount of {name}")
        self._scope.setAccessibleName(f"Scope of {name}")
        self._remove.setAccessibleName(f"Drop {name}")
