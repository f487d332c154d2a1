"""The steps that choose a narrative character's species, career and Obligation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from rimward.rules.characters.creation import CREDITS_FOR_OBLIGATION, SPECIALIZATION_SKILLS, Origin
from rimward.rules.definitions.origins import Career, Species
from rimward.rules.definitions.stock import stock_careers, stock_species
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import clean_name
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Part, Repeater, boxed, column, row, scrolling
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.advancement.skill_choice import Keys, SkillChoice, toggled

_MOST_SPECIES_RANKS = 4
_ANOTHER = "Another…"


class OriginPage(Card):
    origin: Origin

    def __init__(self, book: Rulebook, on_change: Callable[[Origin], object]) -> None:
        super().__init__()
        self.book, self._on_change = book, on_change

    def change(self, **changes: Any) -> None:
        self._on_change(replace(self.origin, **changes))

    def fill(self, *groups: tuple[Part, ...]) -> None:
        parts = (column(*group, gap=7) for group in groups)
        self.setLayout(column(scrolling(column(*parts, STRETCH, gap=20)), margin=16))

    def set_origin(self, origin: Origin) -> None:
        self.origin = origin
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


def _hint(text: str) -> Label:
    return Label(text, ink="quiet", wrap=True)


def _field(name: str, on_commit: Callable[[str], object], placeholder: str = "") -> LineField:
    field = LineField(name, lambda text: on_commit(clean_name(text, optional=True)), placeholder=placeholder)
    field.setFixedWidth(290)
    return field


class SpeciesPage(OriginPage):
    def __init__(self, book: Rulebook, on_change: Callable[[Origin], object]) -> None:
        super().__init__(book, on_change)
        self._stock = {each.name: each for each in stock_species().values()}
        self._choices = Choices({name: name for name in (*self._stock, _ANOTHER)}, self._choose)
        self._name = _field("Species", lambda name: self._edit(name=name), "The species' name")
        self._droid = Chip("A droid", on_click=lambda: self._edit(is_droid=not self.origin.species.is_droid))
        self._typed = boxed(row(self._name, self._droid, STRETCH))
        self._values = {
            each.key: Stepper(each.name, low=1, high=5, on_change=partial(self._rate, each.key))
            for each in book.characteristics
        }
        self._wounds = Stepper("Wound base", on_change=lambda n: self._edit(wounds=n))
        self._strain = Stepper("Strain base", on_change=lambda n: self._edit(strain=n))
        self._xp = Stepper("Starting XP", high=999, on_change=lambda n: self._edit(xp=n))
        self._ranks = SkillChoice(book, "species rank", lambda keys: self.change(species_ranks=keys))
        self.fill(
            (heading("Species"), self._choices, self._typed),
            (
                heading("What it starts with"),
                _hint(
                    "For another species, copy these from its book. You raise them with XP in the last step."
                ),
                boxed(Flow(*self._values.values())),
                row(self._wounds, self._strain, self._xp, STRETCH, gap=6),
            ),
            (
                heading("Free ranks from the species"),
                _hint("If its book gives a rank in a skill or two, add them here."),
                self._ranks,
            ),
        )

    def _choose(self, name: str) -> None:
        self.change(species=self._stock.get(name, Species("")))
        if name == _ANOTHER:
            self._name.setFocus()

    def _edit(self, **changes: Any) -> None:
        self.change(species=replace(self.origin.species, **changes))

    def _rate(self, key: str, value: int) -> None:
        self._edit(characteristics=self.origin.species.characteristics | {key: value})

    def refresh(self) -> None:
        species = self.origin.species
        self._choices.set_value(species.name if species.name in self._stock else _ANOTHER)
        self._name.set_value(species.name)
        self._typed.setHidden(species.name in self._stock)
        self._droid.set_chosen(species.is_droid)
        for key, stepper in self._values.items():
            stepper.set_value(species.characteristics.get(key, 2))
        self._wounds.set_value(species.wounds)
        self._strain.set_value(species.strain)
        self._xp.set_value(species.xp)
        self._ranks.set_value(self.origin.species_ranks, _MOST_SPECIES_RANKS)


class _FreeRanks(QWidget):
    def __init__(self, book: Rulebook, whose: str, on_change: Callable[[Keys], object]) -> None:
        super().__init__()
        self._book, self._whose, self._on_change = book, whose, on_change
        self._count, flow = Label(), Flow()
        self._chips = Repeater(flow, lambda _: Chip())
        self.setLayout(column(self._count, flow, gap=7))

    def set_value(self, among: Keys, chosen: Keys, due: int) -> None:
        self._count.setText(f"Take a free rank in {due} of its skills: {len(chosen)} chosen")
        self._count.set_ink("quiet" if len(chosen) == due else "accent_text")
        for chip, key in self._chips.pair([key for key in among if key in self._book.skill]):
            name = self._book.skill[key].name
            chip.set_runs(f"✓ {name}" if key in chosen else name)
            chip.setAccessibleName(f"Free {self._whose} rank in {name}")
            chip.set_chosen(key in chosen)
            chip.on_click = partial(self._on_change, toggled(chosen, key))


class CareerPage(OriginPage):
    def __init__(self, book: Rulebook, on_change: Callable[[Origin], object]) -> None:
        super().__init__(book, on_change)
        self._stock = {each.name: each for each in stock_careers().values()}
        self._choices = Choices({name: name for name in (*self._stock, _ANOTHER)}, self._choose)
        self._name = _field("Career", lambda name: self._edit(name=name), "The career's name")
        self._force = Chip(
            "A Force career", on_click=lambda: self._edit(uses_force=not self.origin.career.uses_force)
        )
        self._skills = SkillChoice(book, "career skill", lambda keys: self._edit(skills=keys))
        self._typed = boxed(column(row(self._name, self._force, STRETCH), self._skills, gap=7))
        self._ranks = _FreeRanks(book, "career", lambda keys: self.change(career_ranks=keys))
        self._specialization = _field(
            "Specialization",
            lambda name: self.change(specialization=name),
            "Its name, from the career's book",
        )
        self._more_skills = SkillChoice(
            book, "specialization skill", lambda keys: self.change(specialization_skills=keys)
        )
        self._more_ranks = _FreeRanks(
            book, "specialization", lambda keys: self.change(specialization_ranks=keys)
        )
        self.fill(
            (heading("Career"), self._choices, self._typed, self._ranks),
            (
                heading("First specialization and its four skills"),
                row(self._specialization, STRETCH),
                self._more_skills,
                self._more_ranks,
            ),
        )

    def _choose(self, name: str) -> None:
        self.change(career=self._stock.get(name, Career("")))
        if name == _ANOTHER:
            self._name.setFocus()

    def _edit(self, **changes: Any) -> None:
        self.change(career=replace(self.origin.career, **changes))

    def refresh(self) -> None:
        origin, career = self.origin, self.origin.career
        is_stock = self._stock.get(career.name) == career
        self._choices.set_value(career.name if is_stock else _ANOTHER)
        self._typed.setHidden(is_stock)
        self._name.set_value(career.name)
        self._force.set_chosen(career.uses_force)
        self._skills.set_value(career.skills, career.size)
        self._ranks.set_value(career.skills, origin.career_ranks, origin.free_career_ranks)
        self._specialization.set_value(origin.specialization)
        self._more_skills.set_value(origin.specialization_skills, SPECIALIZATION_SKILLS)
        self._more_ranks.set_value(
            origin.specialization_skills, origin.specialization_ranks, origin.free_specialization_ranks
        )


class ObligationPage(OriginPage):
    def __init__(self, book: Rulebook, on_change: Callable[[Origin], object]) -> None:
        super().__init__(book, on_change)
        self._name = _field(
            "Obligation", lambda name: self.change(obligation=name), "Such as a debt or a bounty"
        )
        self._size = Stepper("Size", high=100, on_change=lambda n: self.change(obligation_size=n))
        more = CREDITS_FOR_OBLIGATION
        self._xp = Choices(
            {f"+{n} for {n} XP" if n else "None": n for n in more},
            lambda n: self.change(obligation_for_xp=n),
        )
        self._credits = Choices(
            {f"+{n} for {more[n]:,}" if n else "None": n for n in more},
            lambda n: self.change(obligation_for_credits=n),
        )
        self._total = Label(size=15, bold=True, wrap=True)
        self.fill(
            (
                heading("Obligation"),
                _hint("The GM says how large it is at the start. Set it to 0 if your table plays without."),
                self._name,
                row(self._size, STRETCH),
            ),
            (heading("Take on more, for XP"), self._xp),
            (heading("Take on more, for credits"), self._credits),
            (self._total,),
        )

    def refresh(self) -> None:
        origin = self.origin
        self._name.set_value(origin.obligation)
        self._size.set_value(origin.obligation_size)
        self._xp.set_value(origin.obligation_for_xp)
        self._credits.set_value(origin.obligation_for_credits)
        self._total.setText(
            f"Obligation {origin.total_obligation}, {origin.xp} XP and {origin.credits:,} credits"
        )
