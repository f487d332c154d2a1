"""The campaign's lists of what symbols can buy."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.rules.checks.spends import COSTS, RUN_DRY, STOCK_SPENDS, WAITING, Aim, Setting, Spend, SpendList
from rimward.rules.definitions.stock import stock_conditions
from rimward.rules.limits import new_id
from rimward.rules.rolling.dice import Symbol
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import quiet, symbol_runs
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner
from rimward.ui.screens.rules.lists import Adder
from rimward.ui.screens.rules.panel import Panel

_OFFERED = {
    Setting.GENERAL: "Offered after any roll that no other list is for.",
    Setting.COMBAT: "Offered after attacks, and after other checks of those who are in a running encounter.",
    Setting.SOCIAL: "Offered after Charm, Coercion, Deception, Leadership and Negotiation.",
    Setting.SPACE: "Offered after Piloting, and after shots with a vehicle's weapons.",
}
_AIMS = {
    Aim.ROLLER: "The roller",
    Aim.NEXT_ALLY: "The next ally",
    Aim.ALLY: "An ally",
    Aim.ROLLER_OR_ALLY: "Roller or ally",
    Aim.OPPONENT: "An opponent",
}
_NO_EFFECT: dict[str, Any] = {"strain": 0, "change": None, "condition": "", "system_strain": 0}


def _effects() -> dict[str, dict[str, Any]]:
    """What a spend can do, by its words: the fields of a `Spend` that say so."""
    conditions = [*(each.name for each in stock_conditions().values()), RUN_DRY]
    effects: dict[str, dict[str, Any]] = {"Only logged": {}}
    effects |= {f"Recovers {n} strain": {"strain": -n} for n in (1, 2, 3)}
    effects |= {f"Takes {n} strain": {"strain": n} for n in (1, 2, 3)}
    effects |= {f"Takes {n} system strain": {"system_strain": n} for n in (1, 2, 3)}
    effects |= {f"{each.label} waits": {"change": each} for each in WAITING}
    effects |= {name: {"condition": name} for name in conditions}
    return {words: _NO_EFFECT | fields for words, fields in effects.items()}


def _costs() -> list[Option[str]]:
    return [Option(f"{len(each)} {Symbol(each[0]).label}", each, symbol_runs(each)) for each in COSTS]


class _SpendRow(QWidget):
    def __init__(self, panel: "SpendsPanel") -> None:
        super().__init__()
        self._panel, self._key = panel, ""
        self._cost: Picker[str] = Picker("", _costs, lambda cost: self._edit(cost=cost), Look.FLAT)
        self._label = LineField("Name", bare=True)
        self._effect: Picker[str] = Picker(
            "",
            lambda: [Option(words, words) for words in _effects()],
            lambda words: self._edit(**_effects()[words]),
            Look.FLAT,
        )
        self._aim: Picker[Aim] = Picker(
            "",
            lambda: [Option(words, aim) for aim, words in _AIMS.items()],
            lambda aim: self._edit(aim=aim),
            Look.FLAT,
        )
        self._up = Chip(
            quiet("↑"), look=Look.FLAT, padding=8, tip="Move up", on_click=lambda: panel.move_up(self._key)
        )
        self._remove = Chip(
            quiet("×", 16), look=Look.FLAT, padding=8, tip="Remove", on_click=lambda: panel.remove(self._key)
        )
        for picker, width in ((self._cost, 110), (self._effect, 210), (self._aim, 130)):
            picker.setFixedWidth(width)
            picker.left_aligned = True
        parts = self._cost, (self._label, 1), self._effect, self._aim, self._up, self._remove
        self.setLayout(row(*parts, gap=4))
        self.setFixedHeight(28)

    def show_spend(self, setting: Setting, spend: Spend, *, is_first: bool) -> None:
        self._key, context = spend.key, self._panel.context
        owner = Owner(
            context.drafts,
            ("spend", setting, spend.key),
            f"Rules, {spend.label}",
            spend,
            lambda: next((each for each in context.book.spends(setting) if each.key == spend.key), None),
            lambda new, _: self._panel.edit(setting, new.key, label=new.label),
        )
        self._label.show_text(owner.field("label", "name"))
        self._cost.set_value(spend.cost, *symbol_runs(spend.cost, 14))
        does = {field: getattr(spend, field) for field in _NO_EFFECT}
        effect = next((words for words, fields in _effects().items() if fields == does), "Its own effect")
        self._effect.set_value(effect, quiet(effect) if does == _NO_EFFECT else effect)
        self._aim.set_value(spend.aim, quiet(_AIMS[spend.aim]))
        self._up.setEnabled(not is_first)
        for control, verb in (
            (self._cost, "Cost of"),
            (self._label, "Rename"),
            (self._effect, "Effect of"),
            (self._aim, "Target of"),
            (self._up, "Move up"),
            (self._remove, "Remove"),
        ):
            control.setAccessibleName(f"{verb} {spend.label}")

    def _edit(self, **changes: Any) -> None:
        commit_typing(self.window())
        self._panel.edit(self._panel.setting, self._key, **changes)


class SpendsPanel(Panel):
    """The editor of one list at a time."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.setting = Setting.GENERAL
        self._lists = Choices({each.capitalize(): each for each in Setting}, self._show_list)
        self._offered = Label(ink="quiet", wrap=True)
        self._usual = Chip("Back to the defaults", on_click=self._reset)
        rows = column(gap=0)
        self._rows = Repeater(rows, lambda _: _SpendRow(self))
        top = row(heading("Suggested spends"), (self._lists, 1), self._usual, gap=14)
        area = scrolling(column(rows, STRETCH))
        self.setLayout(column(top, self._offered, (area, 1), Adder("spend", self._add), margin=12))

    @property
    def _spends(self) -> tuple[Spend, ...]:
        return self.context.book.spends(self.setting)

    def refresh(self) -> None:
        self._lists.set_value(self.setting)
        self._offered.setText(f"{_OFFERED[self.setting]} The first six that it can pay for are buttons.")
        self._usual.setEnabled(self._spends != STOCK_SPENDS[self.setting])
        for at, (line, spend) in enumerate(self._rows.pair(self._spends)):
            line.show_spend(self.setting, spend, is_first=not at)

    def edit(self, setting: Setting, key: str, **changes: Any) -> None:
        spends = self.context.book.spends(setting)
        old = next(each for each in spends if each.key == key)
        new = replace(old, **changes)
        # The sentence that shipped with it would no longer be true.
        if replace(new, cost=old.cost) != old:
            new = replace(new, spend_words="")
        changed = tuple(new if each.key == key else each for each in spends)
        self._store(f"Change the spend {old.label}", changed, setting)

    def move_up(self, key: str) -> None:
        at, spends = self._find(key)
        spends.insert(max(at - 1, 0), moved := spends.pop(at))
        self._store(f"Move the spend {moved.label}", tuple(spends))

    def remove(self, key: str) -> None:
        at, spends = self._find(key)
        self._store(f"Remove the spend {spends.pop(at).label}", tuple(spends))

    def _find(self, key: str) -> tuple[int, list[Spend]]:
        commit_typing(self.window())
        return [each.key for each in self._spends].index(key), list(self._spends)

    def _add(self, label: str) -> None:
        # At the top, where it is in view both here and under a roll.
        self._store(f"Add the spend {label}", (Spend(new_id(), "a", label), *self._spends))

    def _reset(self) -> None:
        commit_typing(self.window())
        self._store(f"Reset the {self.setting} spends", STOCK_SPENDS[self.setting])

    def _store(self, step: str, spends: tuple[Spend, ...], setting: Setting | None = None) -> None:
        changed = SpendList(setting or self.setting, spends)
        others = (each for each in self.context.book.own_spends if each.setting is not changed.setting)
        self.change(step, own_spends=(*others, changed))

    def _show_list(self, setting: Setting) -> None:
        commit_typing(self.window())
        self.setting = setting
        self.refresh()
