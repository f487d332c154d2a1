"""The buttons that use what a character has: Use, Used, Commit and Release."""

from collections import defaultdict
from functools import cached_property, partial

from PySide6.QtWidgets import QWidget

from rimward.operations.belongings import commit_dice, renew
from rimward.queries.library import sheet_updates
from rimward.rules.characters.character import Character
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.learned import wanting_dice
from rimward.rules.characters.talent import Learned
from rimward.rules.definitions.sources import Update
from rimward.rules.mechanisms.offer_words import offer_words, price_words
from rimward.rules.mechanisms.offers import Offer, offers_to_use
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Run, Words, quiet
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.entries import Button
from rimward.ui.parts.sheet.updates import offer_updates


class Usable:
    """What one state of a sheet offers, worked out once for all the rows of a list."""

    def __init__(self, context: Context, character: Character) -> None:
        self.context, self.character = context, character

    @cached_property
    def _offers(self) -> dict[str, list[Offer]]:
        """By the id of their entry, with which the id of an item's part begins."""
        found = defaultdict(list)
        for offer in offers_to_use(self.character):
            found[offer.holder.id.partition(" ")[0]].append(offer)
        return found

    @cached_property
    def wanting_dice(self) -> set[str]:
        return wanting_dice(self.character)

    @cached_property
    def _updates(self) -> dict[str, Update]:
        return {each.old.id: each for each in sheet_updates(self.context.campaign, self.character.id)}

    def buttons(self, entry: Learned | Item | Effect, *, may_commit: bool = False) -> list[Button]:
        """With `may_commit`, a die can be committed to it although no rule asks for one."""
        campaign, who = self.context.campaign, self.character.id
        buttons = []
        if isinstance(entry, Learned):
            if entry.committed:
                buttons.append(Button("Release", ["Release a die"], partial(self._commit, -1)))
            if may_commit or entry.id in self.wanting_dice:
                buttons.append(Button("Commit to", ["Commit a die"], partial(self._commit, 1)))
            if entry.used:
                tip = "Click to make it ready again"
                buttons.append(
                    Button("Renew", ["✓ Used"], lambda *_: renew(campaign, who, entry.id), True, tip)
                )
        if offers := self._offers.get(entry.id):
            tip = "\n".join(map(self._words, offers))
            runs: list[Run] = ["Use", quiet("▾" if offers[1:] or offers[0].most > 1 else "")]
            buttons.append(Button("Use", runs, lambda _, anchor: self._use(offers, anchor), tip=tip))
        if update := self._updates.get(entry.id):
            runs = [Words("↻ Update", "advantage")]
            show = partial(offer_updates, context=self.context, character=self.character, found=[update])
            buttons.append(
                Button(
                    "Compare", runs, lambda _, anchor: show(anchor), tip="It is no longer as in the library"
                )
            )
        return buttons

    def _commit(self, more: int, entry: Learned, _: QWidget) -> None:
        commit_dice(self.context.campaign, self.character.id, entry.id, more)

    def _words(self, offer: Offer) -> str:
        does = offer_words(offer, self.context.book) + (offer.situation and f" ({offer.situation})")
        return ": ".join(filter(None, [does, price_words(offer)]))

    def _use(self, offers: list[Offer], anchor: QWidget) -> None:
        # Late, as a sheet opens without it.
        from rimward.ui.parts.check.picking import use_offer

        use = partial(use_offer, self.context, anchor)
        if offers[1:]:
            OptionList(anchor, [Option(self._words(each), each) for each in offers], use)
        else:
            use(offers[0])
