"""The bestiary's entries as options, which come last in any picker."""

from collections.abc import Iterable

from rimward.queries.bestiary import from_adversaries, from_bestiary
from rimward.rules.bestiary.card import StockCard, tier_name
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.picker import Option
from rimward.ui.kit.widgets.runs import BREAK, quiet
from rimward.ui.parts.context import Context

BESTIARY = "bestiary"


def figure_words(card: StockCard, book: Rulebook) -> str:
    """`Rival · Soak 4 · Wounds 12 · Vibroknife 4`"""
    parts = (
        [card.figures] if card.is_vehicle else [tier_name(card.tier, book), card.figures, card.attack_words]
    )
    return " · ".join(filter(None, parts))


def stock_options(context: Context) -> list[Option[str]]:
    """The stock adversaries. Like those below, the list is kept, and must not be changed."""
    return from_adversaries(context.campaign, stock_options, lambda cards: _brief(cards, context.book))


def stock_vehicle_options(context: Context) -> list[Option[str]]:
    return from_bestiary(
        context.campaign,
        stock_vehicle_options,
        lambda cards: _brief((each for each in cards if each.is_vehicle), context.book),
    )


def options_with_figures(context: Context) -> list[Option[str]]:
    """The adversaries and then the vehicles, each with a second line."""

    def make(cards: Iterable[StockCard]) -> list[Option[str]]:
        book = context.book
        return [
            Option(
                each.name,
                each.id,
                [
                    quiet(" · ".join([BESTIARY, *(shortened(e, 12) for e in each.sources[:1])]), 11),
                    BREAK,
                    quiet(figure_words(each, book), 12),
                ],
                each.words,
                comes_last=True,
            )
            for each in sorted(cards, key=lambda each: each.is_vehicle)
        ]

    return from_bestiary(context.campaign, options_with_figures, make)


def _brief(cards: Iterable[StockCard], book: Rulebook) -> list[Option[str]]:
    return [
        Option(e.name, e.id, [quiet(f"{BESTIARY} · {tier_name(e.tier, book)}", 12)], e.words, comes_last=True)
        for e in cards
    ]
