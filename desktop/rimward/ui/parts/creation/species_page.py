"""The step that chooses a species, with its options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from rimward.rules.creation.origin import Origin
from rimward.rules.definitions.library import Library
from rimward.rules.definitions.species import Species, Trait
from rimward.rules.rulebook import Rulebook
from rimward.rules.trees.words import without_pages
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, Flow, Repeater, boxed, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.prose import prose_runs
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, quiet, strong
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.advancement.skill_choice import SkillChoice
from rimward.ui.parts.creation.pages import Chooser, OriginPage, hint, name_field
from rimward.ui.parts.editors.ticks import Ticks
from rimward.ui.parts.editors.words import summary

_MOST_RANKS = 4
_TYPED = "typed"


class SpeciesPage(OriginPage):
    def __init__(self, book: Rulebook, catalogue: Library, on_change: Callable[[Origin], object]) -> None:
        super().__init__(book, catalogue, on_change)
        self._list: Chooser[Species] = Chooser(
            "Species", lambda each: [quiet(f"{each.xp} XP", 11)], self._choose
        )
        self._list.setFixedWidth(300)
        self._title, self._figures, self._traits = Label(size=22, bold=True), Line(wrap=True), Line(wrap=True)
        self._name = name_field("Species' name", self._rename, "The species' name")
        self._droid = Chip("A droid", on_click=lambda: self._edit(is_droid=not self.origin.species.is_droid))
        self._scores = {
            each.key: Stepper(each.name, low=1, high=5, on_change=partial(self._rate, each.key))
            for each in book.characteristics
        }
        self._counts = {
            field: Stepper(label, high=999, on_change=partial(self._count, field))
            for label, field in (("Wound base", "wounds"), ("Strain base", "strain"), ("Starting XP", "xp"))
        }
        self._ranks = SkillChoice(
            book, "species rank", lambda keys: self._edit(traits=(Trait("Skills", _TYPED, ranks=keys),))
        )
        self._typed = boxed(
            column(
                row((self._name, 1), self._droid, STRETCH),
                hint("Copy these from its book, and add any free ranks. Add its abilities on the sheet."),
                Flow(*self._scores.values()),
                Flow(*self._counts.values()),
                self._ranks,
            )
        )
        groups = column(gap=10)
        self._groups: Repeater[Ticks[Trait]] = Repeater(groups, lambda _: Ticks("", self._take, 0))
        page = scrolling(
            column(self._title, self._typed, self._figures, groups, self._traits, STRETCH, gap=12)
        )
        self.setLayout(row(self._list, (Card(column(page), margin=16), 1)))

    def _choose(self, species: Species | None) -> None:
        chosen = (
            self.catalogue.with_its_talents(species) if species else Species("Unnamed species", id=_TYPED)
        )
        if chosen.id != self.origin.species.id:
            self.change(species=chosen, options=frozenset())
        if not species:
            self._name.setFocus()
            self._name.selectAll()

    def _take(self, trait: Trait) -> None:
        self.on_change(self.origin.with_option(trait))

    def _edit(self, **changes: Any) -> None:
        self.change(species=replace(self.origin.species, **changes))

    def _rename(self, name: str) -> None:
        self._edit(name=name or "Unnamed species", key="")

    def _count(self, field: str, value: int) -> None:
        self._edit(**{field: value})

    def _rate(self, key: str, value: int) -> None:
        self._edit(characteristics=self.origin.species.characteristics | {key: value})

    def refresh(self) -> None:
        species, is_typed = self.origin.species, self.origin.species.id == _TYPED
        self._list.set_values(self.catalogue.species, None if is_typed else species.key)
        self._typed.setVisible(is_typed)
        for each in (self._title, self._figures, self._traits):
            each.setHidden(is_typed)
        self._title.setText(species.name)
        self._name.set_value(species.name)
        self._droid.set_chosen(species.is_droid)
        for key, stepper in self._scores.items():
            stepper.set_value(species.characteristics.get(key, 2))
        for field, stepper in self._counts.items():
            stepper.set_value(getattr(species, field))
        self._ranks.set_value([key for each in species.traits for key in each.ranks], _MOST_RANKS)
        self._figures.set_runs(*self._figure_runs(species))
        for ticks, group in self._groups.pair(species.groups(self.origin.options)):
            ticks.title.setText(f"Choose one: {group[0].group}")
            ticks.set_values({each: each.name for each in group}, self.origin.traits)
        traits = (run for each in self.origin.traits for run in self._trait_runs(each))
        self._traits.set_runs(
            *traits, *prose_runs(without_pages(species.text), "quiet"), BREAK, quiet(species.source, 11)
        )

    def _figure_runs(self, species: Species) -> list[Run]:
        scores = ((each.name, species.characteristics.get(each.key, 2)) for each in self.book.characteristics)
        runs = [
            run
            for name, n in scores
            for run in (strong(str(n), size=22), Words(f"{name.upper()}    ", "quiet", True, 11))
        ]
        rest = f"Wounds {species.wounds} + Brawn · Strain {species.strain} + Willpower · {self.origin.xp} XP"
        return [*runs, BREAK, rest]

    def _trait_runs(self, trait: Trait) -> list[Run]:
        texts = [trait.text] if trait.text else [each.description for each in trait.talents]
        return [
            BREAK,
            strong(trait.name),
            summary(trait, self.book),
            *prose_runs(without_pages("\n".join(texts)), "quiet", 12),
        ]
