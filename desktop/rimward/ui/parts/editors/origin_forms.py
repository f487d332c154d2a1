"""The editors of a species and its traits, a career, a tree's terms, and a motive."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.queries.library import catalogue
from rimward.rules.characters.creation import unarmed
from rimward.rules.characters.item import ItemKind
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.motives import MotiveKind
from rimward.rules.definitions.picks import SkillPicks
from rimward.rules.definitions.species import Species, Trait
from rimward.rules.limits import new_id
from rimward.rules.text import ordinal
from rimward.rules.trees.tree import COLUMNS, Tree, TreeKind
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import Flow, Repeater
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.editors.forms import EntryForm, PicksForm
from rimward.ui.parts.editors.item_forms import new_item


class SpeciesForm(EntryForm):
    def fill(self) -> None:
        scores = Flow()
        self.body.addLayout(scores)
        self._scores = Repeater(scores, self._score)
        self._scores.pair(self.context.book.characteristics)
        self.shows.append(self._show_scores)
        self.add(
            [
                self.number("Wound base", "wounds"),
                self.number("Strain base", "strain"),
                self.number("Starting XP", "xp", 0, 999),
                self.toggle("A droid", "is_droid"),
            ],
            self.description(),
            self.parts("traits", "a trait", lambda _: self.add_part("traits", Trait("New trait"))),
        )
        self.add_source()

    def _score(self, at: int) -> Stepper:
        each = self.context.book.characteristics[at]
        return Stepper(each.name, low=1, high=5, on_change=partial(self._rate, each.key))

    def _show_scores(self, species: Species) -> None:
        for stepper, each in self._scores.pair(self.context.book.characteristics):
            stepper.set_value(species.characteristics.get(each.key, 2))

    def _rate(self, key: str, score: int) -> None:
        self.change(characteristics=self.value.characteristics | {key: score})


class TraitForm(EntryForm):
    def fill(self) -> None:
        group = self.line("One of the choice", "group")
        group.setPlaceholderText("For an option or a sub-species, the name of its choice")
        picks = PicksForm("Free ranks to choose", self.skill_names, with_among=True)
        self.shows.append(
            lambda trait: picks.show_owner(self.owner.part("picks", _first(trait), _first, _with_first))
        )
        self.body.addWidget(group)
        self.add(
            [self.choice("Comes with", "needs", self._options), self.number("More XP", "xp", -999, 999)],
            self.description(),
            self.several("Free ranks", "ranks", self.skill_names),
            picks,
            self.several("Career skills", "career_skills", self.skill_names),
            self.parts("talents", "a talent or ability", self._ask_talent),
            self.parts("weapons", "a natural weapon", self._ask_weapon),
        )

    def _options(self) -> dict[str, str]:
        others = (each for each in self.setting.whole().traits if each.group and each.id != self.value.id)
        return {"": "Comes with the species", **{each.id: f"Comes with {each.name}" for each in others}}

    def _ask_talent(self, anchor: Chip) -> None:
        own = Talent("New ability", is_ability=True)
        options = [Option(each.name, each) for each in catalogue(self.context.campaign).talents]
        OptionList(
            anchor,
            [Option("An ability of its own…", own), *options],
            lambda each: self.add_part(
                "talents",
                replace(each, id=new_id(), key=each.key if each is not own else own_key(own.id)),
                opened=each is own,
            ),
        )

    def _ask_weapon(self, anchor: Chip) -> None:
        options = [
            Option("Claws, in place of bare fists", unarmed(1, 3)),
            Option("Another weapon", new_item(ItemKind.WEAPON)),
        ]
        OptionList(anchor, options, partial(self.add_part, "weapons"))


def _first(trait: Trait) -> SkillPicks:
    return trait.picks[0] if trait.picks else SkillPicks()


def _with_first(trait: Trait, new: SkillPicks) -> Trait:
    return replace(trait, picks=(*([new] if new != SkillPicks() else []), *trait.picks[1:]))


class CareerForm(EntryForm):
    def fill(self) -> None:
        self.add(
            [self.number("Free ranks", "free_ranks", 0, 20), self.toggle("A Force career", "uses_force")],
            self.several("Career skills", "skills", self.skill_names),
            self.several("Specializations", "specializations", self._trees),
            self.description(),
        )
        self.add_source()

    def _trees(self) -> dict[str, str]:
        return {
            each.key: each.name for each in catalogue(self.context.campaign).trees_of(TreeKind.SPECIALIZATION)
        }


class TreeForm(EntryForm):
    """All of a tree but its cells and links."""

    def fill(self) -> None:
        universal, force = (
            self.toggle("Universal", "is_universal"),
            self.toggle("Gives Force rating 1", "gives_force"),
        )
        skills = self.several("Career skills", "skills", self.skill_names)
        careers = self.several("Careers", "careers", self._careers)
        hangs = self.several(
            "Hangs from", "hangs_from", lambda: {n: f"The {ordinal(n + 1)} column" for n in range(COLUMNS)}
        )
        self.add(
            [universal, force, self.number("Needs Force rating", "needs_force", 0, 10)],
            skills,
            careers,
            hangs,
            self.description(),
        )
        self.add_source()
        self._only: dict[QWidget, tuple[TreeKind, ...]] = {
            **dict.fromkeys((universal, force, skills), (TreeKind.SPECIALIZATION,)),
            careers: (TreeKind.SPECIALIZATION, TreeKind.SIGNATURE),
            hangs: (TreeKind.SIGNATURE,),
        }
        self.shows.append(self._show)

    def _show(self, tree: Tree) -> None:
        for control, kinds in self._only.items():
            control.setVisible(tree.kind in kinds)

    def _careers(self) -> dict[str, str]:
        return {each.key: each.name for each in catalogue(self.context.campaign).careers}


class MotiveForm(EntryForm):
    def fill(self) -> None:
        self.add(
            [self.choice("Kind of motive", "kind", lambda: {e: e.capitalize() for e in MotiveKind})],
            self.description(),
        )
        self.add_source()
