"""Pages and handouts as players see them: words and pictures, with nothing that leads on or plays."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import field, replace

from rimward.frozen import frozen
from rimward.rules.pages.blocks import (
    Block,
    Divider,
    Drawn,
    Inline,
    Inlines,
    Items,
    Link,
    PageTable,
    Paragraph,
    Passage,
    Picture,
    TextSpan,
    words_of_span,
)
from rimward.rules.pages.links import link_key
from rimward.rules.players.aliases import renamed, renamed_across
from rimward.rules.text import folded
from rimward.rules.things import ThingKind

# Players get these by the name that was written, as the GM may since have given one that tells too much.
_GMS_OWN = (ThingKind.PAGE, ThingKind.ENCOUNTER)


@frozen
class PublicPage:
    """A shared page, or a part of any page that the GM shows. It has only the `pictures` that it shows."""

    name: str
    blocks: tuple[Block, ...]
    pictures: dict[str, bytes] = field(default_factory=dict)


def public_blocks(
    blocks: Iterable[Block], aliases: Mapping[str, str], names: Mapping[str, str]
) -> tuple[Block, ...]:
    """The blocks without asides, encounters and loot, and with those who have an alias under that.

    `aliases` go by id or, for what has been deleted, by the key of the linked name. `names` has them by
    the words that they replace in plain text.
    """
    # So that a link's alias is fitted into its sentence, and not renamed in its turn.
    names = {each: each for each in aliases.values() if each} | dict(names)

    def spans(written: Inlines) -> Inlines:
        plain = [each if isinstance(each, Drawn) else _as_text(each, aliases) for each in written]
        texts = renamed_across([words_of_span(each) for each in plain], names)
        return tuple(
            each if isinstance(each, Drawn) else replace(each, text=text)
            for each, text in zip(plain, texts, strict=True)
        )

    def public(block: Block) -> Block | None:
        match block:
            case Paragraph():
                return Paragraph(spans(block.spans), block.level)
            case Passage():
                return Passage(public_blocks(block.blocks, aliases, names))
            case Items():
                return Items(tuple(public_blocks(each, aliases, names) for each in block.items), block.first)
            case PageTable():
                return PageTable(tuple(tuple(map(spans, row)) for row in block.rows))
            case Picture():
                return replace(block, caption=renamed(block.caption, names))
            case Divider():
                return block
        return None

    return tuple(filter(None, map(public, blocks)))


def _as_text(span: Inline, aliases: Mapping[str, str]) -> TextSpan:
    if isinstance(span, TextSpan):
        return span
    # A deleted thing's cover comes first, as a namesake may have taken the link over.
    keys = (link_key(span.name), span.thing.id if span.thing else "") if isinstance(span, Link) else ()
    if isinstance(span, Link) and (key := next((each for each in keys if each in aliases), None)):
        # Other words stand, unless they have a part of the name, which may be an earlier one.
        name = (span.thing or span).name
        if span.words == name or _telling(span.words) & _telling(f"{span.name} {name}"):
            return TextSpan(aliases[key])
    if (
        isinstance(span, Link)
        and span.thing
        and span.thing.kind in _GMS_OWN
        and span.words == span.thing.name
    ):
        return TextSpan(span.name)
    return TextSpan(words_of_span(span))


def _telling(words: str) -> set[str]:
    return set(re.findall(r"\w{2,}", folded(words))) - {"an", "the", "of"}
