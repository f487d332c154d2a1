"""The campaign's skills and characteristics."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.queries.characters import all_characters
from rimward.rules.limits import new_id
from rimward.rules.rulebook import Characteristic, Skill
from rimward.rules.text import clean_name, counted, listed
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineEdit, LineField, commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner
from rimward.ui.screens.rules.panel import NAMES_TOLD, Panel


class Adder(QWidget):
    """A field for a new name, with its Add button. A name that is refused stays, to be corrected."""

    def __init__(self, word: str, on_add: Callable[[str], object], *between: QWidget) -> None:
        super().__init__()
        self._word, self._on_add = word, on_add
        self._field = LineEdit()
        self._field.setAccessibleName(f"New {word}")
        self._field.setPlaceholderText(f"New {word}")
        button = Chip("Add", on_click=self._add, name=f"Add the {word}")
        self._field.returnPressed.connect(button.click)
        self.setLayout(row((self._field, 1), *between, button, gap=6))

    def _add(self) -> None:
        commit_typing(self.window())
        self._on_add(clean_name(self._field.text(), f"The new {self._word}'s name"))
        self._field.clear()


class _Entry(QWidget):
    """One line of the rulebook's `listing`. The callbacks are given the key of what it shows."""

    def __init__(
        self,
        context: Context,
        listing: str,
        on_rename: Callable[[str, str], object],
        on_remove: Callable[[str], object] | None,
    ) -> None:
        super().__init__()
        self.key = ""
        self._context, self._listing, self._on_rename, self._on_remove = (
            context,
            listing,
            on_rename,
            on_remove,
        )
        self._name = LineField("Name", bare=True)
        self._remove = Chip(quiet("×", 16), on_click=self._removed, look=Look.FLAT, padding=8)
        self._row = row((self._name, 1), self._remove, gap=4)
        self.setLayout(self._row)
        self.setFixedHeight(28)
        self._remove.setHidden(on_remove is None)

    def set_value(self, entry: Skill | Characteristic) -> None:
        self.key = entry.key
        owner = Owner(
            self._context.drafts,
            (self._listing, entry.key),
            f"Rules, {entry.name}",
            entry,
            lambda: getattr(self._context.book, self._listing).get(entry.key),
            lambda new, _: self._on_rename(new.key, new.name),
        )
        self._name.show_text(owner.field("name"))
        self._name.setAccessibleName(f"Rename {entry.name}")
        self._remove.setAccessibleName(f"Remove {entry.name}")
        set_tip(self._remove, f"Remove {entry.name}")

    def _removed(self) -> None:
        commit_typing(self.window())
        if self._on_remove:
            self._on_remove(self.key)


class CharacteristicsPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._word = context.game.characteristic_word
        is_free = not context.game.has_fixed_characteristics
        entries = column(gap=2)
        self._entries = Repeater(
            entries,
            lambda _: _Entry(context, "characteristic", self._rename, self._remove if is_free else None),
        )
        self.refresh()
        hint = Label("Click a name to change it.", ink="quiet")
        adder = [Adder(self._word, self._add)] if is_free else []
        self.setLayout(column(heading(f"{self._word}s"), hint, entries, STRETCH, *adder, margin=12))

    def refresh(self) -> None:
        for entry, characteristic in self._entries.pair(self.context.book.characteristics):
            entry.set_value(characteristic)

    def _add(self, name: str) -> None:
        longer = (*self.context.book.characteristics, Characteristic(new_id(), name))
        self.change(f"Add the {self._word} {name}", characteristics=longer)

    def _rename(self, key: str, name: str) -> None:
        known = self.context.book.characteristic
        renamed = known | {key: Characteristic(key, name)}
        self.change(f"Rename the {self._word} {known[key].name}", characteristics=tuple(renamed.values()))

    def _remove(self, key: str) -> None:
        book = self.context.book
        kept = tuple(each for each in book.characteristics if each.key != key)
        self.change(f"Remove the {self._word} {book.characteristic[key].name}", characteristics=kept)


class _SkillEntry(_Entry):
    def __init__(self, panel: "SkillsPanel") -> None:
        super().__init__(panel.context, "skill", panel.rename, panel.remove)
        self._link: Picker[str] = Picker("", panel.options, lambda key: panel.link(self.key, key), Look.FLAT)
        self._row.insertWidget(1, self._link)

    def set_skill(self, skill: Skill) -> None:
        self.set_value(skill)
        linked = self._context.book.characteristic[skill.characteristic]
        self._link.set_value(linked.key, quiet(linked.name))
        self._link.setAccessibleName(f"Link {skill.name}")


class SkillsPanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        word = context.game.characteristic_word
        halves = column(gap=0), column(gap=0)
        self._halves = [Repeater(half, lambda _: _SkillEntry(self)) for half in halves]
        area = scrolling(row(*((column(half, STRETCH), 1) for half in halves), gap=20))
        self._new_link: Picker[str] = Picker(f"The new skill's {word}", self.options, self._link_new)
        self._linked = ""
        self._title = heading("")
        self.refresh()
        adder = Adder("skill", self._add, self._new_link)
        self.setLayout(column(self._title, (area, 1), adder, margin=12))

    def refresh(self) -> None:
        book = self.context.book
        skills = book.skills
        self._title.setText(counted(len(skills), "skill"))
        middle = (len(skills) + 1) // 2
        for half, part in zip(self._halves, (skills[:middle], skills[middle:]), strict=True):
            for entry, skill in half.pair(part):
                entry.set_skill(skill)
        self._link_new(self._linked if self._linked in book.characteristic else book.characteristics[0].key)

    def options(self) -> list[Option[str]]:
        return [Option(each.name, each.key) for each in self.context.book.characteristics]

    def rename(self, key: str, name: str) -> None:
        old = self.context.book.skill[key]
        self._store(f"Rename the skill {old.name}", replace(old, name=name))

    def link(self, key: str, characteristic: str) -> None:
        book = self.context.book
        step = f"Link {book.skill[key].name} to {book.characteristic[characteristic].name}"
        self._store(step, replace(book.skill[key], characteristic=characteristic))

    def remove(self, key: str) -> None:
        book = self.context.book
        name = book.skill[key].name
        lost = [
            f"{each.name} ({each.ranks[key]})"
            for each in all_characters(self.context.campaign)
            if key in each.ranks
        ]
        self.change(f"Remove the skill {name}", skills=tuple(each for each in book.skills if each.key != key))
        if more := len(lost[NAMES_TOLD:]):
            lost[NAMES_TOLD:] = [counted(more, "other")]
        whose = f", and with it the ranks of {listed(lost)}" if lost else ""
        tell(self, f"Removed {name}{whose}. Undo brings it back.")

    def _add(self, name: str) -> None:
        self._store(f"Add the skill {name}", Skill(new_id(), name, self._linked))
        tell(self, f"Added {name} to every sheet.")

    def _store(self, step: str, skill: Skill) -> None:
        self.change(step, skills=tuple((self.context.book.skill | {skill.key: skill}).values()))

    def _link_new(self, key: str) -> None:
        self._linked = key
        self._new_link.set_value(key, self.context.book.characteristic[key].name)
