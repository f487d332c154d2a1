"""Making a character for the narrative dice game."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, valid_character
from rimward.rules.characters.creation import (
    Origin,
    narrative_character,
    with_purchases_of,
    without_lost_ranks,
)
from rimward.rules.characters.ledger import available
from rimward.rules.characters.stats import Stat
from rimward.rules.definitions.stock import stock_careers, stock_species
from rimward.rules.text import counted
from rimward.ui.kit.widgets.layout import Card, boxed, column, row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.parts.advancement.buyer import Buyer
from rimward.ui.parts.advancement.ledger import Ledger
from rimward.ui.parts.advancement.shop import Shop
from rimward.ui.parts.creation.guide import Guide, GuideOptions
from rimward.ui.parts.creation.origin_pages import CareerPage, ObligationPage, SpeciesPage


def _purchases(character: Character) -> int:
    return sum(entry.purchase is not None for entry in character.ledger)


class NarrativeGuide(Guide):
    def __init__(self, parent: QWidget, guide_options: GuideOptions) -> None:
        super().__init__(parent, guide_options)
        self._origin = Origin(next(iter(stock_species().values())), next(iter(stock_careers().values())))
        self._character = Character(guide_options.unnamed)
        self._origin_pages = species, career, obligation = [
            page(self.book, self._set_origin) for page in (SpeciesPage, CareerPage, ObligationPage)
        ]
        self._shop, self._ledger = Shop(), Ledger()
        self._set_origin(self._origin)
        spending = boxed(row((Card(column(self._shop)), 1), self._ledger))
        background = boxed(row((species, 5), (obligation, 2)))
        self.begin({"Species and Obligation": background, "Career": career, "Spend XP": spending})

    def made(self) -> Character:
        who = self.who()
        return replace(self._character, name=who.name, concept=who.concept)

    def set_level(self, level: int) -> None:
        self._rebuild(replace(self.who(), level=level), self._origin)
        super().set_level(level)

    def _set_origin(self, origin: Origin) -> None:
        self._rebuild(self.who(), without_lost_ranks(self._origin, origin))

    def _rebuild(self, who: Character, origin: Origin) -> None:
        fresh = narrative_character(who, origin, self.book, self.guide_options.today)
        old, self._origin = self._character, origin
        self._character = with_purchases_of(old, fresh, self.book)
        if lost := _purchases(old) - _purchases(self._character):
            tell(self, f"{counted(lost, 'purchase')} no longer fitted, and the XP is back.")
        for page in self._origin_pages:
            page.set_origin(origin)
        self._show()

    def _spend(self, _step: str, change: Callable[[Character], Character]) -> None:
        changed = valid_character(change(self.made()), self.book)
        if available(changed.ledger) < 0:
            raise Refusal("That would spend more XP than there is.")
        self._character = changed
        self._show()

    def _show(self) -> None:
        character, guide_options = self._character, self.guide_options
        buyer = Buyer(
            character, self.book, guide_options.library, guide_options.today, self._spend, creating=True
        )
        self._shop.set_buyer(buyer)
        self._ledger.set_buyer(buyer)
        shown = (Stat.WOUND_THRESHOLD, Stat.STRAIN_THRESHOLD, Stat.SOAK, Stat.FORCE_RATING)
        figures = [f"{each.label} {n}" for each in shown if (n := totals.stat(character, each).value)]
        origin = f"{character.species} {character.career}".strip()
        self.summary.setText(
            " · ".join(filter(None, [origin, *figures, f"{available(character.ledger)} XP left"]))
        )
