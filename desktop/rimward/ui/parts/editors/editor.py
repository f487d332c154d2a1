"""The editor of one entry, which turns to the form of any part of it and back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Attachment, Item, Mod
from rimward.rules.characters.talent import ForcePower, Talent, Upgrade
from rimward.rules.definitions.motives import Motive
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.species import Species, Trait
from rimward.rules.trees.tree import Tree
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import column
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.form import bring_into_view
from rimward.ui.parts.editors.forms import EffectForm, EntryForm, PowerForm, Setting, TalentForm, UpgradeForm
from rimward.ui.parts.editors.item_forms import AttachmentForm, ItemForm, ModForm
from rimward.ui.parts.editors.origin_forms import CareerForm, MotiveForm, SpeciesForm, TraitForm, TreeForm
from rimward.ui.parts.owners import Owner, with_id

_FORMS: dict[type, type[EntryForm]] = {
    Talent: TalentForm,
    ForcePower: PowerForm,
    Upgrade: UpgradeForm,
    Item: ItemForm,
    Attachment: AttachmentForm,
    Mod: ModForm,
    Effect: EffectForm,
    Species: SpeciesForm,
    Trait: TraitForm,
    Career: CareerForm,
    Tree: TreeForm,
    Motive: MotiveForm,
}


class Editor(QWidget):
    """Its forms are made as they are first needed. `talents` gives a sheet's, and is None in the library."""

    form: EntryForm

    def __init__(self, context: Context, talents: Callable[[], Sequence[Talent]] | None = None) -> None:
        super().__init__()
        self._setting = Setting(context, lambda: self._owners[0].value, self.open_part, talents)
        # The field and the id of each part that has been opened, and the owners from the whole down to it.
        self._path: list[tuple[str, str]] = []
        self._owners: list[Owner[Any]] = []
        self._forms: dict[type, EntryForm] = {}
        self._back = Chip(look=Look.FLAT, padding=4, on_click=self._go_back)
        self._body = column(self._back, gap=2)
        self.setLayout(self._body)

    def show_owner(self, owner: Owner[Any]) -> None:
        if self._owners and self._owners[0].key != owner.key:
            self._path = []
        self._owners = owners = [owner]
        for field, wanted in self._path:
            if not (part := with_id(getattr(owners[-1].value, field), wanted)):
                break
            owners.append(owners[-1].entry(field, part))
        del self._path[len(owners) - 1 :]
        self._back.setVisible(bool(self._path))
        if self._path:
            self._back.set_runs(quiet("‹"), owners[-2].value.name)
            self._back.setAccessibleName(f"Back to {owners[-2].value.name}")
        self.form = self._form_for(type(owners[-1].value))
        for each in self._forms.values():
            each.setVisible(each is self.form)
        self.form.show_owner(owners[-1])

    def _form_for(self, kind: type) -> EntryForm:
        if kind not in self._forms:
            self._forms[kind] = _FORMS[kind](self._setting)
            self._body.addWidget(self._forms[kind])
        return self._forms[kind]

    def open_part(self, field: str, part: str) -> EntryForm:
        return self.turn_to([*self._path, (field, part)])

    def turn_to(self, path: list[tuple[str, str]]) -> EntryForm:
        """Shows a part of the entry, or with an empty path the whole."""
        commit_typing(self)
        had_focus, self._path = self.isAncestorOf(self.window().focusWidget()), path
        self.show_owner(self._owners[0])
        if had_focus:
            self.form.name.setFocus()
        bring_into_view(self._back if path else self.form.name)
        return self.form

    def _go_back(self) -> None:
        self.turn_to(self._path[:-1])

    def remove_part(self) -> bool:
        """Removes the part that is shown. False if it is the whole entry that is shown."""
        if not self._path:
            return False
        (field, wanted), holder = self._path[-1], self._owners[-2]
        kept = tuple(each for each in getattr(holder.value, field) if each.id != wanted)
        holder.store(replace(holder.value, **{field: kept}), field)
        return True
