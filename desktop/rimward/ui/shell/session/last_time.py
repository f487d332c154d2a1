"""What the GM wants to see as a session starts: the last recap, and the pinned pages."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from rimward.queries.pages import pinned_pages
from rimward.queries.recap import last_recapped
from rimward.rules.game_session import session_name
from rimward.rules.pages.blocks import Drawn, Paragraph, TextSpan
from rimward.rules.rolling.markup import is_mark, with_marks
from rimward.rules.text import folded
from rimward.rules.things import Thing, ThingKind
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.layout import STRETCH, Card, Part, column
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.pages.document import Playing
from rimward.ui.parts.pages.text import PageText

_PINS_SHOWN = 4


def last_time(campaign: Campaign, open_page: Callable[[Thing], object]) -> QWidget | None:
    """The card, or None if there is neither a recap nor a pinned page."""
    last, parts = last_recapped(campaign), list[Part]()
    pinned = [Thing(ThingKind.PAGE, each.id, each.name) for each in pinned_pages(campaign)]
    if last:
        recap = PageText(13)
        recap.set_blocks(_paragraphs(last.recap), {}, Playing())
        recap.setAccessibleName("The last recap")
        recap.setMinimumHeight(240)
        parts += [heading(f"Last time: {session_name(last)}"), (recap, 1)]
    if pinned:
        pins: RunList[Thing] = RunList("Pinned pages", lambda each: (each.name, quiet("›")), open_page)
        pins.set_values(sorted(pinned, key=lambda each: folded(each.name)))
        pins.setFixedHeight(min(len(pinned), _PINS_SHOWN) * pins.sizeHintForRow(0) + 4)
        parts += [heading("Pinned pages"), pins, *([] if last else [STRETCH])]
    if not parts:
        return None
    card = Card(column(*parts))
    card.setFixedWidth(400 if last else 280)
    return card


def _paragraphs(text: str) -> list[Paragraph]:
    lines = (with_marks(each) for each in text.splitlines() if each.strip())
    return [Paragraph(tuple(Drawn(e) if is_mark(e) else TextSpan(e) for e in line)) for line in lines]
