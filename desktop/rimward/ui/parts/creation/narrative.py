"""Making a character for the narrative dice game."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.queries.overview import overview_lines
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, valid_character
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.rules.creation import making
from rimward.rules.creation.commitment import Commitment, Track
from rimward.rules.creation.making import Step
from rimward.rules.creation.origin import Origin, without_lost_answers
from rimward.rules.text import counted
from rimward.rules.trees.tree import TreeKind
from rimward.ui.kit.widgets.layout import Card, boxed, column, row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.ledger import Ledger
from rimward.ui.parts.advancement.training import Training
from rimward.ui.parts.creation.career_page import CareerPage, RanksPage
from rimward.ui.parts.creation.guide import Guide, GuideOptions
from rimward.ui.parts.creation.motives_page import MotivesPage
from rimward.ui.parts.creation.review_page import ReviewPage
from rimward.ui.parts.creation.species_page import SpeciesPage
from rimward.ui.parts.shop.shop import Shop
from rimward.ui.parts.trees.tabs import TreeTabs


def _purchases(character: Character) -> int:
    return sum(entry.purchase is not None for entry in character.ledger)


class NarrativeGuide(Guide):
    def __init__(self, parent: QWidget, guide_options: GuideOptions) -> None:
        super().__init__(parent, guide_options)
        offered = guide_options.catalogue
        species = offered.with_its_talents(offered.find("species", "HUMAN") or offered.species[0])
        self._origin = Origin(species, offered.find("careers", "BOUNT") or offered.careers[0])
        self._character, self._d100, self._step = Character(guide_options.unnamed), 0, Step.SPECIES
        self._origin_pages = {
            step: page(self.book, offered, self._set_origin)
            for step, page in (
                (Step.SPECIES, SpeciesPage),
                (Step.CAREER, CareerPage),
                (Step.RANKS, RanksPage),
                (Step.MOTIVES, MotivesPage),
            )
        }
        training, ledger = Training(), Ledger()
        talents, powers, shop = TreeTabs((TreeKind.SPECIALIZATION,)), TreeTabs((TreeKind.POWER,)), Shop()
        self._spending: dict[Step, list[Callable[[Buyer], object]]] = {
            Step.SKILLS: [training.set_buyer, ledger.set_buyer],
            Step.TALENTS: [talents.set_buyer],
            Step.FORCE: [powers.set_buyer],
            Step.GEAR: [shop.set_buyer],
        }
        self._review = ReviewPage(lambda step: self.go(list(Step).index(step)), self._set_d100)
        pages: list[QWidget] = [*self._origin_pages.values(), boxed(row((Card(column(training)), 1), ledger))]
        self._rebuild(self.who(), self._origin)
        self.begin(dict(zip(Step, [*pages, talents, powers, shop, self._review], strict=True)))

    def _named(self) -> Character:
        who = self.who()
        return replace(self._character, name=who.name, concept=who.concept)

    def made(self) -> Character:
        return making.with_pocket_money(self._named(), self._d100, self.guide_options.today)

    def chosen(self) -> object:
        who = self._character
        return self._origin, _purchases(who), who.trees, who.credit_ledger, self._d100

    def set_level(self, level: int) -> None:
        self._rebuild(replace(self.who(), level=level), self._origin)
        super().set_level(level)

    def turned(self, step: int) -> None:
        self._step = list(Step)[step]
        self._show()

    def is_idle(self, step: int) -> bool:
        return list(Step)[step] is Step.FORCE and not totals.stat(self._character, Stat.FORCE_RATING).value

    def _set_origin(self, origin: Origin) -> None:
        """A Force career brings Morality, unless something else has been chosen."""
        old = self._origin
        usual = [
            Commitment(Track.MORALITY if each.career.uses_force else Track.OBLIGATION)
            for each in (old, origin)
        ]
        if origin.career.uses_force != old.career.uses_force and origin.commitment == usual[0]:
            origin = replace(origin, commitment=usual[1])
        self._rebuild(self.who(), without_lost_answers(origin, self.book))

    def _rebuild(self, who: Character, origin: Origin) -> None:
        fresh = making.narrative_character(who, origin, self.book, self.guide_options.today)
        old, self._origin = self._character, origin
        self._character = making.with_purchases_of(old, fresh, self.book)
        if lost := _purchases(old) - _purchases(self._character):
            tell(self, f"{counted(lost, 'purchase')} no longer fitted, and the XP is back.")
        self._show()

    def _spend(self, _step: str, change: Callable[[Character], Character]) -> None:
        changed = valid_character(change(self._named()), self.book)
        if available(changed.ledger) < 0:
            raise Refusal("That would spend more XP than there is.")
        self._character = changed
        self._show()

    def _set_d100(self, d100: int) -> None:
        self._d100 = d100
        self._show()

    def _show(self) -> None:
        """Only the open step is kept up to date."""
        character, options, step = self._named(), self.guide_options, self._step
        if step in self._origin_pages:
            self._origin_pages[step].set_origin(self._origin)
        for show in self._spending.get(step, ()):
            show(Buyer(character, self.book, options.catalogue, options.today, self._spend))
        if step is Step.REVIEW:
            unfinished = list(making.unfinished(self._origin, character, self.book))
            self._review.set_values(unfinished, self._d100, overview_lines(self.made(), self.book))
        shown = (Stat.WOUND_THRESHOLD, Stat.STRAIN_THRESHOLD, Stat.SOAK, Stat.FORCE_RATING)
        figures = [f"{each.label} {n}" for each in shown if (n := totals.stat(character, each).value)]
        purse = (self.made() if step is Step.REVIEW else character).credits
        left = [f"{available(character.ledger)} XP left", f"{purse:,} credits"]
        self.summary.setText(" · ".join([*left, f"{character.species} {character.career}", *figures]))
