"""A vehicle's weapons, each with its gunner."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.rules.characters.item import Item, ItemKind
from rimward.rules.characters.weapon import Weapon
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.combat.attack import Attack
from rimward.rules.combat.ranges import Range
from rimward.rules.text import counted
from rimward.rules.vehicles.crew import GUNNERY, mounted_weapon, shots_left
from rimward.rules.vehicles.critical_hits import why_out
from rimward.rules.vehicles.gunnery import band_name
from rimward.rules.vehicles.vehicle import Mount, Zone
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, Card, Repeater, column, row, rule, scrolling
from rimward.ui.kit.widgets.picker import Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.combat.declaring import figures
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.ticks import Ticks
from rimward.ui.parts.editors.words import quality_texts
from rimward.ui.parts.owners import Owner, qualities_of
from rimward.ui.screens.vehicles.part import SheetPart


class Weapons(SheetPart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        rows = column(gap=6)
        self._none = Label("Unarmed.", ink="quiet")
        top = row(heading("Weapons and gunners"), STRETCH, Chip("+ Weapon", on_click=self._add))
        self.setLayout(column(Card(column(top, (scrolling(column(rows, self._none, STRETCH)), 1)))))
        self._rows = Repeater(rows, lambda _: _Row(self))

    def refresh(self) -> None:
        self._none.setVisible(not self.vehicle.mounts)
        for line, mount in self._rows.pair(self.vehicle.mounts):
            line.show_mount(mount)

    def _add(self) -> None:
        new = Mount("Laser cannon", Weapon(GUNNERY, 5, critical=3))
        self.edit("weapons", mounts=(*self.vehicle.mounts, new))
        self._rows.shown[-1].open_form(self)


class _Row(QWidget):
    _mount: Mount

    def __init__(self, part: Weapons) -> None:
        super().__init__()
        self._part = part
        self._fire = Chip(look=Look.FLAT, padding=4, tip="Attack with it", on_click=self._attack)
        self._figures = Label(ink="quiet", size=12, wrap=True)
        self._figures.setIndent(4)
        self._gunner = Picker(
            "Gunner", lambda: part.seat_options("The pilot"), lambda who: self._change(gunner=who)
        )
        self._reload = Chip("Reload", on_click=lambda: self._change(fired=0))
        self._edit: Chip = Chip("Edit", on_click=lambda: self.open_form(self._edit))
        self._remove = Chip(quiet("×", 16), look=Look.FLAT, padding=6, on_click=self._remove_mount)
        words = column(row(self._fire, STRETCH), self._figures, gap=0)
        self.setLayout(
            column(
                rule(), row((words, 1), self._reload, self._gunner, self._edit, self._remove, gap=6), gap=6
            )
        )
        self._form: _Form | None = None

    def _plan(self) -> CheckPlan | None:
        vehicle = self._part.vehicle
        who, weapon = (
            self._mount.gunner or vehicle.pilot,
            mounted_weapon(vehicle, self._mount, self._part.context.book),
        )
        return CheckPlan(Approach(who, weapon.stats.skill), attack=Attack((weapon,))) if who else None

    def show_mount(self, mount: Mount) -> None:
        self._mount, part = mount, self._part
        plan = self._plan()
        self._reload.setVisible(mount.fired > 0)
        self._fire.set_runs(strong(mount.name, size=14), *(part.dice(plan) if plan else ()), quiet("›"))
        weapon = mounted_weapon(part.vehicle, mount, part.context.book)
        left = shots_left(mount)
        ammunition = "" if left is None else f"{counted(left, 'shot')} left"
        self._figures.setText(" · ".join(filter(None, [figures(weapon), ammunition, mount.text])))
        set_tip(self._figures, quality_texts(mount.weapon.qualities))
        self._gunner.set_value(
            mount.gunner, part.name_of(mount.gunner) if mount.gunner else quiet("The pilot")
        )
        verbs = {self._fire: "Fire", self._gunner: "Gunner of", self._edit: "Edit", self._remove: "Remove"}
        for chip, verb in verbs.items():
            chip.setAccessibleName(f"{verb} {mount.name}")
        if self._form:
            self._form.show_mount(part.owner.entry("mounts", mount))

    def _attack(self) -> None:
        vehicle = self._part.vehicle
        if why := why_out(vehicle):
            raise Refusal(f"{vehicle.name} is out of action: {why}.")
        if not (plan := self._plan()):
            raise Refusal("Choose a gunner or a pilot first.")
        self._part.start(plan)

    def _change(self, **changes: Any) -> None:
        mounts = (
            replace(each, **changes) if each.id == self._mount.id else each
            for each in self._part.vehicle.mounts
        )
        self._part.edit("weapons", mounts=tuple(mounts))

    def _remove_mount(self) -> None:
        self._part.edit(
            "weapons", mounts=tuple(each for each in self._part.vehicle.mounts if each.id != self._mount.id)
        )

    def open_form(self, anchor: QWidget) -> None:
        self._form = _Form(
            anchor, lambda **new: self._change(weapon=replace(self._mount.weapon, **new)), self._toggle_arc
        )
        self._form.closed.connect(self._forget_form)
        self._form.show_mount(self._part.owner.entry("mounts", self._mount))
        self._form.name.selectAll()

    def _toggle_arc(self, arc: Zone) -> None:
        self._change(arcs=tuple(each for each in Zone if (each in self._mount.arcs) != (each is arc)))

    def _forget_form(self) -> None:
        self._form = None


class _Form(Popover):
    def __init__(
        self, anchor: QWidget, change_weapon: Callable[..., object], toggle_arc: Callable[[Zone], object]
    ) -> None:
        super().__init__(anchor)
        self.name = LineField("The weapon's name")
        self._damage = Stepper("Damage", on_change=lambda n: change_weapon(damage=n))
        self._critical = Stepper("Critical", on_change=lambda n: change_weapon(critical=n))
        self._range = Choices(
            {band_name(each).capitalize(): each for each in Range}, lambda band: change_weapon(range=band)
        )
        self._qualities = LineField("Qualities", placeholder="Qualities: Linked 1, Breach 2")
        self._text = LineField("Mounting", placeholder="Mounting")
        self._arcs: Ticks[Zone] = Ticks("Firing arcs. With none, all round", toggle_arc, 4)
        numbers, done = (
            row(self._damage, self._critical, STRETCH),
            Chip("Done", look=Look.PRIMARY, on_click=self.close),
        )
        form = column(
            self.name, numbers, self._range, self._qualities, self._arcs, self._text, row(STRETCH, done)
        )
        self.open(form, width=400, focus=self.name)

    def show_mount(self, owner: Owner[Mount]) -> None:
        mount = owner.value
        self.name.show_text(owner.field("name"))
        self._damage.set_value(mount.weapon.damage)
        self._critical.set_value(mount.weapon.critical)
        self._arcs.set_values({each: f"{each.capitalize()} arc" for each in Zone}, mount.arcs)
        self._range.set_value(mount.weapon.range)
        self._qualities.show_text(qualities_of(_as_an_item(owner)))
        set_tip(self._qualities, quality_texts(mount.weapon.qualities))
        self._text.show_text(owner.field("text", "mounting"))


def _as_an_item(owner: Owner[Mount]) -> Owner[Item]:
    """So that Superior and Inferior change its damage as they do a personal weapon's."""

    def item(mount: Mount) -> Item:
        return Item(mount.name, ItemKind.WEAPON, mount.id, weapon=mount.weapon)

    return owner.part(
        "weapon",
        item(owner.value),
        item,
        lambda mount, new: replace(mount, weapon=new.weapon or mount.weapon),
    )
