"""A page once it is read: blocks, and the spans of text within them."""

from collections.abc import Iterable, Iterator
from enum import Flag, auto
from typing import TypeAlias

from rimward.frozen import frozen
from rimward.rules.rolling.markup import DiceMark, markup_of
from rimward.rules.rolling.pool import Pool
from rimward.rules.things import Thing


class Emphasis(Flag):
    PLAIN = 0
    BOLD = auto()
    ITALIC = auto()
    STRUCK = auto()
    CODE = auto()
    MARKED = auto()


@frozen
class TextSpan:
    text: str
    style: Emphasis = Emphasis.PLAIN


@frozen
class Drawn:
    mark: DiceMark


@frozen
class Link:
    """A link, and the words to show for it. Without a `thing`, nothing has its `name` at present."""

    name: str
    words: str
    thing: Thing | None


@frozen
class PageCheck:
    """A check that a page calls for, such as `Hard Streetwise` or `Charm vs @Vex`."""

    words: str
    difficulty: int
    skill: str | None
    characteristic: str | None = None
    # A character's id, and the skill and characteristic with which they resist, if the page names one.
    opponent: str | None = None
    resisting: tuple[str | None, str | None] | None = None


@frozen
class Dice:
    """Dice that a page calls for, such as `2d6`."""

    pool: Pool


Inline: TypeAlias = TextSpan | Drawn | Link | PageCheck | Dice
Inlines: TypeAlias = tuple[Inline, ...]


@frozen
class Paragraph:
    """Running text or, with a `level` from 1, a heading."""

    spans: Inlines
    level: int = 0


@frozen
class Passage:
    """A quotation, which is for reading aloud or showing."""

    blocks: tuple["Block", ...]


@frozen
class Items:
    """A list, which is numbered if it has a `first` number."""

    items: tuple[tuple["Block", ...], ...]
    first: int | None = None


@frozen
class PageTable:
    """Rows of cells, the headings first."""

    rows: tuple[tuple[Inlines, ...], ...]


@frozen
class Picture:
    """One of the page's own pictures, by `name`."""

    name: str
    caption: str = ""


@frozen
class Divider:
    """A line across the page."""


@frozen
class Aside:
    """What is the GM's even on a shared page: a `%% comment %%`, or the properties at its top."""

    text: str


@frozen
class EncounterCard:
    """A line with only a link to an encounter."""

    encounter: Thing


@frozen
class LootCard:
    """A line that begins `Loot:`."""

    words: str


Block: TypeAlias = (
    Paragraph | Passage | Items | PageTable | Picture | Divider | Aside | EncounterCard | LootCard
)


def every_block(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, and all within them."""
    for block in blocks:
        yield block
        if isinstance(block, Passage):
            yield from every_block(block.blocks)
        elif isinstance(block, Items):
            yield from every_block(each for item in block.items for each in item)


def words_of_span(span: Inline) -> str:
    if isinstance(span, Link | PageCheck):
        return span.words
    if isinstance(span, Drawn):
        return markup_of(span.mark)
    return span.text if isinstance(span, TextSpan) else str(span.pool)
