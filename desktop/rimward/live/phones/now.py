"""A phone's first tab: whatever waits for the player, their latest roll, and the state of the table."""

from collections.abc import Iterator
from functools import partial

from rimward.live.phones.checks import question_cards
from rimward.live.phones.fights import fight_cards, reaction_cards, turn_cards
from rimward.live.phones.hits import damage_cards
from rimward.live.phones.racing import race_cards, race_prompts, raced_last
from rimward.live.phones.results import result_cards
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import button, dim, drawn, list_row, wide
from rimward.queries.encounters import acting
from rimward.rules.players.phone import PhoneCard, Say


def waiting_cards(seat: Seat) -> list[PhoneCard]:
    """The cards that may call the player, which every tab has to know of."""
    asked = [*question_cards(seat), *reaction_cards(seat), *damage_cards(seat), *race_prompts(seat)]
    return [*_news(seat), *asked, *([] if any(each.calling for each in asked) else turn_cards(seat))]


def _news(seat: Seat) -> Iterator[PhoneCard]:
    if news := seat.desk.news.get(seat.who):
        forget = seat.press(partial(seat.desk.news.pop, seat.who), "news", news)
        parts = Say("text", drawn(news)), wide(button("Got it", forget))
        yield PhoneCard(f"news {forget}", "From the GM", parts, calling=True)


def now_cards(seat: Seat) -> Iterator[PhoneCard]:
    stage, raced = raced_last(seat) or (None, None)
    waiting, result = waiting_cards(seat), list(result_cards(seat, stage)) or ([raced] if raced else [])
    if wishes := [each for each in seat.desk.wishes if each.who == seat.who]:
        rows = (
            list_row(
                each.words,
                right=dim("Take back"),
                press=seat.press(partial(seat.desk.drop, each), "drop", each.key),
            )
            for each in wishes
        )
        yield PhoneCard("wishes", "Waiting for the GM", tuple(rows))
    # A roll that was made this turn says more than the turn's buttons do.
    turn = acting(seat.campaign)
    has_acted = turn and turn.id == seat.who and turn.part.turn.actions and not seat.desk.questions
    yield from [*result, *waiting] if has_acted else [*waiting, *result]
    yield from race_cards(seat)
    yield from fight_cards(seat)
