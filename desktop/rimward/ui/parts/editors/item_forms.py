"""The editors of an item, its attachments and their mods."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.figures import fitted
from rimward.rules.characters.item import Attachment, Item, ItemKind, MadeFor, Mod, Repair, Service
from rimward.rules.characters.weapon import QualityKey, Weapon, rating_of, with_skill
from rimward.rules.combat.damage_dice import damage_pool
from rimward.rules.combat.ranges import Range
from rimward.rules.mechanisms.place import Bearer
from rimward.rules.text import counted, within
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import Flow, Repeater, column
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.pager import PAGE
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.form import Form
from rimward.ui.parts.editors.forms import EntryForm
from rimward.ui.parts.editors.rules_editor import RulesEditor
from rimward.ui.parts.editors.words import KINDS, quality_text
from rimward.ui.parts.owners import qualities_of, weapon_of

_SERVICES = {
    Service.NONE: "Serves as plain gear",
    Service.STIMPACK: "Serves as a stimpack",
    Service.REPAIR_PATCH: "Serves as a repair patch",
    Service.MEDICAL_KIT: "Serves as a medical kit",
    Service.REPAIR_TOOLS: "Serves as repair tools",
}
_REPAIRS = {each: "In good repair" if each is Repair.SOUND else each.label for each in Repair}


def new_item(kind: ItemKind) -> Item:
    return Item(f"New {kind}", kind, weapon=Weapon() if kind is ItemKind.WEAPON else None)


def for_sale(form: EntryForm) -> list[QWidget]:
    """The controls for what the shop goes by."""
    controls: list[QWidget] = [form.number("Price", "price", 0, MAX_CREDITS)]
    if form.context.game.has_combat_rules:
        controls += [form.number("Rarity", "rarity", 0, 20), form.toggle("Restricted", "is_restricted")]
    return controls


class ItemForm(EntryForm):
    bearer = Bearer.ITEM

    def fill(self) -> None:
        game = self.context.game
        controls: list[QWidget] = [
            self.choice("Kind of item", "kind", lambda: {each: each.capitalize() for each in ItemKind})
        ]
        if self.owned:
            controls.append(self.number("Count", "count", 0, 99_999))
        if game.has_encumbrance:
            controls.append(self.number("Encumbrance", "encumbrance", 0, 999))
        if game.has_combat_rules:
            controls += [
                self.choice("Serves as", "serves_as", lambda: _SERVICES),
                self.number("Hard points", "hard_points"),
            ]
        if game.has_combat_rules and self.owned:
            controls.append(self.choice("State of repair", "repair", lambda: _REPAIRS))
        controls += for_sale(self)
        self._weapon = _WeaponForm(self.context)
        self.shows.append(self._show_weapon)
        self.add(controls, self._weapon)
        if game.has_combat_rules:
            self._add_form(_Qualities())
        if game.has_combat_rules and self.owned:
            self._add_form(_Ammunition())
        self.body.addWidget(self.description())
        self.body.addWidget(self.rules_editor())
        if game.has_combat_rules:
            self._attachments = self.parts("attachments", "an attachment", self._add_attachment)
            self.body.addWidget(self._attachments)
            self.shows.append(self._show_hard_points)
        if not self.owned:
            self.body.addWidget(self.typed_list("Categories", "tags", "Categories, such as Blaster, Pistol"))
        self.add_source()

    def _add_form(self, form: Form[Item]) -> None:
        self.body.addWidget(form)
        self.shows.append(lambda _: form.show_owner(self.owner))

    def change(self, **changes: Any) -> None:
        if "kind" in changes:
            changes["weapon"] = (
                (self.value.weapon or Weapon()) if changes["kind"] is ItemKind.WEAPON else None
            )
        super().change(**changes)

    def _show_weapon(self, item: Item) -> None:
        self._weapon.setVisible(item.weapon is not None or item.kind is ItemKind.WEAPON)
        self._weapon.show_owner(weapon_of(self.owner))

    def _add_attachment(self, _: Chip) -> None:
        self.add_part("attachments", Attachment("New attachment"))

    def _show_hard_points(self, item: Item) -> None:
        note, used, most = self._attachments.note, item.hard_points_used, fitted(item).hard_points
        rest = f"{used - most} too many" if used > most else f"{most - used} free"
        note.setText(f"{used} of {counted(most, 'hard point')} used, {rest}.")
        note.set_ink("bad" if used > most else "quiet")
        note.setVisible(bool(used or most))


class _WeaponForm(Form[Weapon]):
    def __init__(self, context: Context) -> None:
        super().__init__()
        flow = Flow(
            self.choice(
                "Weapon skill", "skill", lambda: {each.key: each.name for each in context.book.skills}
            )
        )
        self.setLayout(flow)
        if context.game.has_combat_rules:
            flow.addWidget(self.choice("Range", "range", lambda: {each: each.capitalize() for each in Range}))
            flow.addWidget(self.number("Critical", "critical"))
            flow.addWidget(self.number("Damage", "damage", 0, 999))
            flow.addWidget(self.toggle("Adds Brawn", "adds_brawn"))
        else:
            dice = LineField("Damage dice", self._set_dice, placeholder="Damage, such as 2d6+1")
            dice.setFixedWidth(180)
            self.shows.append(lambda weapon: dice.set_value(weapon.dice))
            flow.addWidget(dice)

    def _set_dice(self, text: str) -> None:
        self.change(dice=str(damage_pool(text)) if text.strip() else "")

    def change(self, **changes: Any) -> None:
        if "skill" in changes:
            self.on_change(with_skill(self.value, changes["skill"]))
        else:
            super().change(**changes)


class _Qualities(Form[Item]):
    """The qualities as they are typed, and a chip with the text of each that the fitted item has."""

    def __init__(self) -> None:
        super().__init__()
        self._field, flow = LineField("Qualities"), Flow(gap=2)
        self.setLayout(column(self._field, flow, gap=2))
        self._chips = Repeater(flow, lambda _: Chip(look=Look.FLAT, padding=5))
        self.shows.append(self._show)

    def _show(self, item: Item) -> None:
        example = "Pierce 2, Stun setting" if item.weapon else "Cortosis, Superior"
        self._field.setPlaceholderText(f"Qualities, such as {example}")
        self._field.show_text(qualities_of(self.owner))
        for chip, quality in self._chips.pair(fitted(item).all_qualities[:PAGE]):
            chip.set_runs(Words(str(quality), size=12), quiet("?", 11))
            chip.setAccessibleName(f"About {quality}")
            set_tip(chip, quality_text(quality))
            chip.on_click = partial(tell, chip, f"{quality}: {quality_text(quality)}")


class _Ammunition(Form[Item]):
    def __init__(self) -> None:
        super().__init__()
        self._shots = Stepper("Shots left", high=999, on_change=self._set_shots)
        self._counted = Chip(name="Count reloads", on_click=self._count_reloads)
        self._reloads = Stepper("Reloads", high=999, on_change=lambda n: self.change(reloads=n))
        self.setLayout(Flow(self._shots, self._counted, self._reloads))
        self.shows.append(self._show)

    def _set_shots(self, left: int) -> None:
        full = rating_of(fitted(self.value).all_qualities, QualityKey.LIMITED_AMMO)
        self.change(fired=full - within(left, 0, full, "The shots left"))

    def _count_reloads(self) -> None:
        self.change(reloads=1 if self.value.reloads is None else None)

    def _show(self, item: Item) -> None:
        left, is_counted = fitted(item).shots_left, item.reloads is not None
        self.setVisible(left is not None)
        self._shots.set_value(left or 0)
        self._counted.set_ticked(is_counted, "Count reloads")
        self._reloads.setVisible(is_counted)
        self._reloads.set_value(item.reloads or 0)


class AttachmentForm(EntryForm):
    bearer = Bearer.ATTACHMENT

    def fill(self) -> None:
        self.add(
            [self.number("Takes hard points", "hard_points"), *for_sale(self)],
            self.description(),
            self.rules_editor(),
            self.parts(
                "mods", "a mod", lambda _: self.add_part("mods", Mod("New mod", installed=int(self.owned)))
            ),
        )
        if not self.owned:
            self.body.addWidget(made_for := _MadeForForm(self.skill_names))
            self.shows.append(lambda _: made_for.show_owner(self.owner.within("fits")))
        self.add_source()


class _MadeForForm(Form[MadeFor]):
    def __init__(self, skills: Callable[[], Mapping[str, str]]) -> None:
        super().__init__()
        self.setLayout(
            column(
                self.several("Made for", "kinds", lambda: KINDS),
                self.several("Only weapons of", "skills", skills),
                self.typed_list("Only categories", "tags", "Only for the categories, such as Rifle, Pistol"),
            )
        )


class ModForm(EntryForm):
    bearer = Bearer.MOD

    def fill(self) -> None:
        counts = [self.number("Times installed", "installed", 0, 20), self.number("At most", "most", 1, 20)]
        counts += [self.number("Failed tries", "failed", 0, 20)] if self.owned else []
        self.add(counts, self.description(), self.rules_editor())

    def show_rules(self, editor: RulesEditor) -> None:
        editor.show_rules(self.owner.within("rules"), self.place(), max(self.value.installed, 1))
