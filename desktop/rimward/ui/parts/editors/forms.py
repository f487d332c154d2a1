"""The editors of a talent, an item, a Force power and an effect."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item, ItemKind, Service
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.characters.weapon import Weapon
from rimward.rules.combat.ranges import Range
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, column, row
from rimward.ui.kit.widgets.pager import Pager
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.form import Form
from rimward.ui.parts.editors.words import UNTIL
from rimward.ui.parts.owners import qualities_of, weapon_of

_SERVICES = {
    Service.NONE: "Serves as plain gear",
    Service.STIMPACK: "Serves as a stimpack",
    Service.REPAIR_PATCH: "Serves as a repair patch",
    Service.MEDICAL_KIT: "Serves as a medical kit",
    Service.REPAIR_TOOLS: "Serves as repair tools",
}
_SEVERITIES = {None: "Not an injury", 0: "Injury beyond healing"} | {
    n: f"Injury of severity {n}" for n in range(1, 6)
}


class EntryForm(Form[Any]):
    """The base of these editors: a name, the controls of the kind, and a description.

    `owned` is false in the library.
    """

    def __init__(self, context: Context, on_change: Callable[[Any], object], *, owned: bool = True) -> None:
        super().__init__(on_change)
        self.context, self.owned = context, owned
        self.name = self.line("Its name", "name", bold=True)
        self.body = column(self.name)
        self.setLayout(self.body)
        self.fill()

    def fill(self) -> None:
        raise NotImplementedError

    def add(self, controls: list[QWidget], *parts: QWidget) -> None:
        self.body.addLayout(Flow(*controls))
        for part in parts:
            self.body.addWidget(part)

    def focus_name(self) -> None:
        self.name.setFocus()
        self.name.selectAll()


class TalentForm(EntryForm):
    def fill(self) -> None:
        controls: list[QWidget] = [self.number("Ranks", "ranks", 1, 20)] if self.owned else []
        controls += [
            self.toggle("An ability", "is_ability"),
        ]
        self.add(controls, self.description())


class EffectForm(EntryForm):
    def fill(self) -> None:
        controls: list[QWidget] = [self.choice("Lasts", "until", lambda: UNTIL)]
        if self.context.game.has_combat_rules:
            controls.append(self.choice("Severity", "severity", lambda: _SEVERITIES))
        self.add(controls, self.description())


class ItemForm(EntryForm):
    def fill(self) -> None:
        controls: list[QWidget] = [
            self.choice("Kind of item", "kind", lambda: {each: each.capitalize() for each in ItemKind})
        ]
        if self.owned:
            controls.append(self.number("Count", "count", 0, 99_999))
        if self.context.game.has_encumbrance:
            controls.append(self.number("Encumbrance", "encumbrance", 0, 999))
        if self.context.game.has_combat_rules:
            controls.append(self.choice("Serves as", "serves_as", lambda: _SERVICES))
        self._weapon = _WeaponForm(self.context, lambda weapon: self.change(weapon=weapon))
        self.shows.append(self._show_weapon)
        self.add(controls, self._weapon, self.description())

    def change(self, **changes: Any) -> None:
        if "kind" in changes:
            changes["weapon"] = (
                (self.value.weapon or Weapon()) if changes["kind"] is ItemKind.WEAPON else None
            )
        super().change(**changes)

    def _show_weapon(self, item: Item) -> None:
        self._weapon.setVisible(item.weapon is not None or item.kind is ItemKind.WEAPON)
        self._weapon.show_owner(weapon_of(self.owner))


class _WeaponForm(Form[Weapon]):
    def __init__(self, context: Context, on_change: Callable[[Weapon], object]) -> None:
        super().__init__(on_change)
        flow = Flow(
            self.choice(
                "Weapon skill", "skill", lambda: {each.key: each.name for each in context.book.skills}
            )
        )
        layout = column(flow, gap=6)
        self.setLayout(layout)
        if not context.game.has_combat_rules:
            return
        flow.addWidget(self.choice("Range", "range", lambda: {each: each.capitalize() for each in Range}))
        flow.addWidget(self.number("Critical", "critical"))
        flow.addWidget(self.number("Damage", "damage", 0, 999))
        flow.addWidget(self.toggle("Adds Brawn", "adds_brawn"))
        qualities = LineField("Qualities", placeholder="Qualities, such as Pierce 2, Stun setting")
        self.shows.append(lambda _: qualities.show_text(qualities_of(self.owner)))
        layout.addWidget(qualities)


class PowerForm(EntryForm):
    def fill(self) -> None:
        self.add([self.number("Committed dice", "committed", 0, 20)], self.description())
        more = Chip("+ Add an upgrade", name="Add an upgrade", on_click=self._add_upgrade)
        rows, self._pager = column(), Pager("upgrades", lambda: self._show_upgrades(self.value))
        self.body.addLayout(column(row(heading("Upgrades"), STRETCH, self._pager, more), rows, gap=4))
        self._rows = Repeater(
            rows, lambda at: NamedRow("Upgrade", "Ranks", "ranks", (1, 20), partial(self._set, at))
        )
        self.shows.append(self._show_upgrades)

    def _show_upgrades(self, power: ForcePower) -> None:
        for each, upgrade in self._rows.pair(self._pager.page_of(power.upgrades)):
            each.show_owner(self.owner.entry("upgrades", upgrade))

    def _add_upgrade(self) -> None:
        self._pager.turn_to(len(self.value.upgrades))
        self.change(upgrades=(*self.value.upgrades, Upgrade("New upgrade")))
        self._rows.shown[-1].focus_name()

    def _set(self, at: int, upgrade: Upgrade | None) -> None:
        upgrades, at = self.value.upgrades, self._pager.start + at
        self.on_change(
            replace(self.value, upgrades=(*upgrades[:at], *filter(None, [upgrade]), *upgrades[at + 1 :]))
        )


class NamedRow(Form[Any]):
    """The editor of a name, a number and a line of text. `on_change` gets None when it is to be removed."""

    def __init__(
        self, what: str, label: str, field: str, limits: tuple[int, int], on_change: Callable[[Any], object]
    ) -> None:
        super().__init__(on_change)
        self._name = self.line(f"{what}'s name", "name", bold=True)
        number = self.number(label, field, *limits)
        remove = Chip(
            quiet("✕"), look=Look.FLAT, padding=6, name=f"Remove this {what}", on_click=self._remove
        )
        self.setLayout(
            column(row((self._name, 1), number, remove, gap=6), self.line("Details", "text"), gap=4)
        )

    def focus_name(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def _remove(self) -> None:
        commit_typing(self.window())
        self.on_change(None)


FORMS: dict[type, type[EntryForm]] = {
    Talent: TalentForm,
    Item: ItemForm,
    ForcePower: PowerForm,
    Effect: EffectForm,
}


def new_item(kind: ItemKind) -> Item:
    return Item(f"New {kind}", kind, weapon=Weapon() if kind is ItemKind.WEAPON else None)
