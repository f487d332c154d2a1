"""The small forms that buy a talent or a specialization whose tree the app lacks."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.rules.characters import advancement as rules
from rimward.rules.characters.learned import to_choose_from
from rimward.rules.characters.talent import DEDICATION, Talent
from rimward.rules.creation.origin import SPECIALIZATION_SKILLS
from rimward.rules.definitions.origins import Specialization
from rimward.rules.mechanisms.names import name_of
from rimward.rules.text import folded, shortened
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.picker import SearchField
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Run, quiet
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.skill_choice import SkillChoice
from rimward.ui.parts.editors.ticks import Ticks
from rimward.ui.parts.editors.words import summary

_COMPLETIONS = 5


class _NameField(SearchField):
    """Enter takes the completion that the arrow keys have reached, or else is `on_enter`."""

    def __init__(self, completions: RunList[Talent], on_enter: Callable[[], object]) -> None:
        super().__init__(completions, "Talent's name")
        self._completions, self._on_enter = completions, on_enter

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self._completions.current is None:
            self._on_enter()
        else:
            super().keyPressEvent(event)


class BuyTalentForm(Popover):
    def __init__(self, anchor: QWidget, buyer: Buyer) -> None:
        super().__init__(anchor)
        self._buyer, self._row, self._choice = buyer, 1, ""
        owned = (replace(each, ranks=1) for each in buyer.character.talents if not each.choice)
        # What comes later wins: the sheet's own entry over the library's.
        every = (*buyer.catalogue.talents, *owned)
        self._named = {folded(each.name): each for each in every if not each.is_ability}
        self._keyed = {each.key: each for each in every}
        self._completions: RunList[Talent] = RunList(
            "Talents of that name", self._describe, lambda each: self._name.setText(each.name)
        )
        self._completions.setFixedHeight(_COMPLETIONS * 29)
        self._completions.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._buy = Chip(name="Buy the talent", on_click=self.then_close(self._bought), look=Look.PRIMARY)
        self._name: _NameField = _NameField(self._completions, self._buy.click)
        self._name.textChanged.connect(self._typed)
        self._about = Label(ink="quiet", wrap=True)
        self._rows = Choices({f"Row {n}": n for n in range(1, rules.TALENT_ROWS + 1)}, self._set_row)
        self._options: Ticks[str] = Ticks("It is for", self._set_choice, 0)
        self._typed()
        place = heading("Its place in the tree"), self._rows, self._options
        form = column(self._name, self._completions, *place, row((self._about, 1), self._buy))
        self.open(form, width=460, focus=self._name)

    def _describe(self, talent: Talent) -> list[Run]:
        return [talent.name, quiet(summary(talent, self._buyer.book)[:200], 11)]

    def _named_talent(self) -> Talent:
        """One rank of what the name stands for. The number in `Stalker 2` only says which rank that is."""
        typed = Talent(" ".join(self._name.text().split()))
        if known := self._named.get(folded(self._name.text().strip())):
            return known
        if known := self._keyed.get(typed.key):
            name = typed.name if typed.choice else known.name
            return replace(known, name=name, choice=typed.choice or known.choice)
        return replace(typed, ranks=1)

    def _talent(self) -> Talent:
        talent, book = self._named_talent(), self._buyer.book
        if talent.choice or self._choice not in to_choose_from(talent, book):
            return talent
        return replace(talent, name=f"{talent.name} ({name_of(self._choice, book)})", choice=self._choice)

    def _typed(self) -> None:
        text = folded(self._name.text())
        found = [name for name in self._named if all(word in name for word in text.split())]
        found.sort(key=lambda name: (not name.startswith(text), name))
        self._completions.set_values([self._named[name] for name in found])
        if self._named_talent().key == DEDICATION:
            self._row = rules.TALENT_ROWS
        self._show()

    def _set_row(self, number: int) -> None:
        self._row = number
        self._show()

    def _set_choice(self, key: str) -> None:
        self._choice = key
        self._show()

    def _show(self) -> None:
        named, talent, book = self._named_talent(), self._talent(), self._buyer.book
        self._rows.set_value(self._row)
        self._options.set_values({} if named.choice else to_choose_from(named, book), [self._choice])
        owned = next((each for each in self._buyer.character.talents if each.is_rank_of(talent)), None)
        after = replace(owned, ranks=owned.ranks + 1) if owned else talent
        does = summary(after, book) or after.description or "It has no rules yet."
        rank = f" {after.ranks}" if owned else ""
        self._about.setText(shortened(f"{after.name}{rank}: {does}", 200) if talent.name else "")
        self._buy.set_runs(f"Buy for {rules.talent_price(self._row)} XP")
        self.fit()

    def _bought(self) -> None:
        buyer, talent = self._buyer, self._talent()
        if talent.key == DEDICATION and self._row == 1:
            raise Refusal("No tree has Dedication in its first row.")
        if not talent.choice and to_choose_from(talent, buyer.book):
            what = "characteristic that {} raises" if talent.key == DEDICATION else "one that {} is for"
            raise Refusal(f"Choose the {what.format(talent.name)}.")
        buyer.change(
            f"Buy {talent.name}",
            lambda old: rules.buy_talent(old, buyer.book, talent, self._row, buyer.today),
        )


class SpecializationForm(Popover):
    def __init__(self, anchor: QWidget, buyer: Buyer) -> None:
        super().__init__(anchor)
        self._buyer, self._outside = buyer, False
        self._name = LineField("Specialization's name", lambda _: None)
        self._where = Choices({"In the career, or universal": False, "Outside it": True}, self._set_outside)
        self._skills = SkillChoice(buyer.book, "career skill", self._set_skills)
        self._buy = Chip(
            name="Buy the specialization", on_click=self.then_close(self._bought), look=Look.PRIMARY
        )
        self._name.returnPressed.connect(self._buy.click)
        self._set_outside(False)
        words = Label("They become career skills, with no free ranks.", ink="quiet")
        parts = self._name, self._where, heading("Its skills"), self._skills, words
        self.open(column(*parts, row(STRETCH, self._buy)), width=420, focus=self._name)

    def _set_outside(self, outside: bool) -> None:
        self._outside = outside
        self._where.set_value(outside)
        self._buy.set_runs(f"Buy for {rules.specialization_price(self._buyer.character, outside=outside)} XP")

    def _set_skills(self, keys: tuple[str, ...]) -> None:
        self._skills.set_value(keys, SPECIALIZATION_SKILLS)
        self.fit()

    def _bought(self) -> None:
        name, skills, today = self._name.text().strip(), self._skills.keys, self._buyer.today
        self._buyer.change(
            f"Buy {name}",
            lambda old: rules.buy_specialization(
                old, Specialization(name), skills, today, outside=self._outside
            ),
        )
