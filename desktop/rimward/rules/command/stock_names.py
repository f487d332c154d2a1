"""Looks a name up among the campaign's own first, and in the bestiary after them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rimward.rules.command.lexicon import Fit, Lexicon, Match, Term
from rimward.rules.text import spelling


class CastFirst(Lexicon):
    """The campaign's terms, with the `stock` names behind them.

    A stock name is taken where nothing of the campaign's fits, or where it takes up more of the words. One
    that is spelled out in full is offered after the campaign's partial matches, if it `competes`. `known`
    has all the campaign's words, which join a stock name only as they are spelled.
    """

    def __init__(
        self, terms: Iterable[Term], stock: Callable[[], Lexicon], known: Lexicon, *, competes: bool = True
    ) -> None:
        super().__init__(terms)
        self._stock, self._known, self._competes = stock, known, competes

    def match(self, words: Sequence[str], exact_only: Sequence[bool]) -> Match:
        own, stock = super().match(words, exact_only), self._stock().match(words, exact_only)
        if stock.length > 1:
            loosest = Fit.BEGINNING if own.terms else Fit.EXACT
            fits = [self._known.match([each], [False]).fit for each in words[1 : stock.length]]
            spelled = [exact or fit <= loosest for exact, fit in zip(exact_only[1:], fits, strict=False)]
            stock = self._stock().match(words[: stock.length], [exact_only[0], *spelled])
        if not stock.terms or (exact_only[0] and stock.fit is not Fit.EXACT):
            return own
        if not own.terms or (own.fit is Fit.TYPO and stock.fit is Fit.EXACT):
            return stock
        if stock.length > own.length:
            goes_on = self._known.match([words[own.length]], [False]).fit <= Fit.BEGINNING
            return stock if stock.whole or (not goes_on and stock.fit is not Fit.TYPO) else own
        is_a_rival = stock.whole and self._competes and not own.whole and not _are_copies(own, stock)
        if stock.length == own.length and (is_a_rival or (own.fit is Fit.TYPO and stock.fit < own.fit)):
            return replace(stock, terms=own.terms + stock.terms)
        return own


def _are_copies(own: Match, stock: Match) -> bool:
    """Whether the campaign's names are the stock one with a number: `Thug 1` and `Thug 2` for `Thug`."""
    parts = (each.name.rpartition(" ") for each in own.terms)
    return any(
        number.isdigit() and spelling(stem) == spelling(stock.terms[0].name) for stem, _, number in parts
    )
