"""The small forms that buy a talent or a specialization."""

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.rules.characters import advancement as rules
from rimward.rules.characters.creation import SPECIALIZATION_SKILLS
from rimward.rules.characters.talent import DEDICATION, Talent
from rimward.rules.definitions.origins import Specialization
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.text import folded
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, boxed, column, row
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.skill_choice import SkillChoice


class BuyTalentForm(Popover):
    def __init__(self, anchor: QWidget, buyer: Buyer) -> None:
        super().__init__(anchor)
        self._buyer, self._row = buyer, 1
        self._raised: str | None = None
        talents = (
            *stock_talents().values(),
            *buyer.library,
            *buyer.character.talents,
        )
        self._known = {folded(each.name): each for each in talents if not each.is_ability}
        self._name = LineField("Talent's name", lambda _: None)
        self._name.textChanged.connect(self._show)
        known: Picker[str] = Picker("From the library", self._options, self._name.setText)
        self._rows = Choices({f"Row {n}": n for n in range(1, rules.TALENT_ROWS + 1)}, self._set_row)
        self._raises = Choices({each.name: each.key for each in buyer.book.characteristics}, self._set_raised)
        self._dedication = boxed(column(heading("It raises"), self._raises))
        self._buy = Chip(name="Buy the talent", on_click=self.then_close(self._bought), look=Look.PRIMARY)
        self._name.returnPressed.connect(self._buy.click)
        self._show()
        parts = row((self._name, 1), known), heading("Its place in the tree"), self._rows, self._dedication
        self.open(column(*parts, row(STRETCH, self._buy)), width=420, focus=self._name)

    def _talent(self) -> Talent:
        name = " ".join(self._name.text().split())
        return self._known.get(folded(name), Talent(name))

    @property
    def _is_dedication(self) -> bool:
        return self._talent().key == DEDICATION and not self._talent().choice

    def _options(self) -> list[Option[str]]:
        return [Option(each.name, each.name) for _, each in sorted(self._known.items())]

    def _set_row(self, number: int) -> None:
        self._row = number
        self._show()

    def _set_raised(self, key: str) -> None:
        self._raised = key
        self._show()

    def _show(self) -> None:
        if self._is_dedication and self._dedication.isHidden():
            self._row = rules.TALENT_ROWS
        self._rows.set_value(self._row)
        self._raises.set_value(self._raised)
        self._dedication.setHidden(not self._is_dedication)
        self._buy.set_runs(f"Buy for {rules.talent_price(self._row)} XP")
        self.fit()

    def _bought(self) -> None:
        buyer, talent = self._buyer, self._talent()
        if self._is_dedication:
            if not self._raised:
                raise Refusal("Choose the characteristic that Dedication raises.")
            talent = rules.dedication(buyer.book, self._raised)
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
