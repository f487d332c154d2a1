"""Pages on a phone: those that the GM has shared, and the handout that is held up."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from rimward.live.phones.keeping import kept
from rimward.live.phones.listing import list_card, remark
from rimward.live.phones.seat import Seat
from rimward.live.phones.wording import bits, button, dim, list_row, mark_bit, wide
from rimward.queries.page_play import public_page_name, shared_page
from rimward.queries.pages import pages
from rimward.rules.limits import new_id
from rimward.rules.pages.blocks import (
    Block,
    Divider,
    Drawn,
    Emphasis,
    Inline,
    Items,
    PageTable,
    Paragraph,
    Passage,
    Picture,
    TextSpan,
    words_of_span,
)
from rimward.rules.players.pages import PublicPage
from rimward.rules.players.phone import Bit, Grid, Ink, PhoneCard, PhonePart, Say, Shown


@dataclass
class _Handout:
    """A handout as one player has it. `calls` and the `result` were on the phone before it came."""

    page: PublicPage
    calls: set[str]
    result: object
    is_new: bool = True
    is_folded: bool = False
    id: str = field(default_factory=new_id)


def with_handout(seat: Seat, cards: Sequence[PhoneCard]) -> list[PhoneCard]:
    """The cards under any handout. It calls the player until a later call or result goes above it."""
    page, calls = seat.live.handout, {each.key for each in cards if each.calling}
    if not page:
        seat.memory.pop("handout", None)
        return list(cards)
    if "handout" not in seat.memory or seat.memory["handout"].page is not page:
        seat.memory["handout"] = _Handout(page, calls, _result(cards))
    held: _Handout = seat.memory["handout"]
    news = calls - held.calls | ({"result"} if _result(cards) != held.result else set())
    later = [each for each in cards if each.key in news]
    held.is_new &= not (later or held.is_folded)
    fold = seat.press(partial(setattr, held, "is_folded", not held.is_folded), held.id, held.is_folded)
    parts: tuple[PhonePart, ...] = (list_row(page.name or "A handout", right=dim("Show"), press=fold),)
    if not held.is_folded:
        parts = (*kept(seat, _handout_parts, page), wide(button("Put it away", fold)))
    card = PhoneCard(f"handout {held.id}", "The GM shows you", parts, calling=held.is_new)
    return [*later, card, *(each for each in cards if each not in later)]


def _result(cards: Sequence[PhoneCard]) -> object:
    """What tells one result from the next, whatever has been spent of it."""
    return next(((each.title, each.parts[0]) for each in cards if each.key == "result"), None)


def _handout_parts(seat: Seat, page: PublicPage) -> Iterator[PhonePart]:
    """Apart from `page_parts`, so that a handout and an open page are both kept."""
    return page_parts(seat, page)


def shared_names(seat: Seat) -> dict[str, str]:
    """The name of each shared page, by its id."""
    return {each.id: public_page_name(seat.campaign, each) for each in pages(seat.campaign) if each.shared}


def page_cards(seat: Seat, names: dict[str, str]) -> tuple[PhoneCard, ...]:
    """The page that is open, or else the list of them."""
    campaign, key = seat.campaign, seat.memory.get("page")
    if key in names and (page := campaign.remember((shared_page, key), partial(shared_page, campaign, key))):
        back = wide(button("‹ All pages", seat.press(partial(seat.memory.pop, "page"), "all pages")))
        return (PhoneCard(f"page {key}", "", (back, *kept(seat, page_parts, page))),)
    return kept(seat, _list, names)


def _list(seat: Seat, names: dict[str, str]) -> Iterator[PhoneCard]:
    rows = [
        list_row(name, press=seat.press(partial(seat.memory.__setitem__, "page", key), "page", key))
        for key, name in names.items()
    ]
    return list_card("Shared pages", rows or [remark("The GM has shared no pages yet.")], "Find a page")


def page_parts(seat: Seat, page: PublicPage) -> Iterator[PhonePart]:
    parts = list(_parts(seat, page, page.blocks))
    first = parts[0] if parts else None
    # Many pages begin with their own name.
    if page.name and not (isinstance(first, Say) and first.kind == "title"):
        yield Say("title", bits(page.name))
    yield from parts


def _parts(seat: Seat, page: PublicPage, blocks: Iterable[Block]) -> Iterator[PhonePart]:
    for block in blocks:
        match block:
            case Paragraph(spans, level):
                yield Say("title" if level == 1 else "heading" if level else "text", tuple(map(_bit, spans)))
            case Passage():
                for part in _parts(seat, page, block.blocks):
                    yield (
                        replace(part, kind="passage")
                        if isinstance(part, Say) and part.kind == "text"
                        else part
                    )
            case Items():
                for at, item in enumerate(block.items):
                    mark = "•" if block.first is None else f"{block.first + at}."
                    yield from _item(mark, _parts(seat, page, item))
            case PageTable():
                yield Grid("grid", tuple(tuple(tuple(map(_bit, e)) for e in row) for row in block.rows))
            case Picture(name, caption) if name in page.pictures:
                yield Shown("picture", seat.picture(page.pictures[name]), caption)
            case Picture(_, caption) if caption:
                yield remark(caption)
            case Divider():
                yield remark("· · ·")


def _item(mark: str, parts: Iterable[PhonePart]) -> Iterator[PhonePart]:
    for at, part in enumerate(parts):
        if isinstance(part, Say):
            yield replace(part, words=bits(dim("" if at else mark), part.words), indent=part.indent + 1)
        else:
            yield part


def _bit(span: Inline) -> Bit:
    if isinstance(span, Drawn):
        return mark_bit(span.mark)
    style = span.style if isinstance(span, TextSpan) else Emphasis.PLAIN
    words = words_of_span(span)
    # A phone's words have no style for it, and what is struck out must not read as true.
    words = (
        "".join(f"{each}\N{COMBINING LONG STROKE OVERLAY}" for each in words)
        if Emphasis.STRUCK in style
        else words
    )
    ink: Ink = "accent" if Emphasis.MARKED in style else ""
    return Bit(words, ink, Emphasis.BOLD in style, Emphasis.ITALIC in style)
