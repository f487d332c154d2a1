"""Writes a page that players may see as Markdown again."""

import re
from collections.abc import Iterable
from itertools import count, repeat
from textwrap import indent

from rimward.rules.pages.blocks import (
    Block,
    Divider,
    Emphasis,
    Inlines,
    Items,
    PageTable,
    Paragraph,
    Passage,
    Picture,
    TextSpan,
    words_of_span,
)

_MARKS = {Emphasis.BOLD: "**", Emphasis.ITALIC: "*", Emphasis.STRUCK: "~~", Emphasis.MARKED: "=="}
_SPECIAL = re.compile(r"[\\`*_\[\]<>|#&~=]")


def page_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks)))


def _block(block: Block) -> str:
    match block:
        case Paragraph():
            return f"{'#' * block.level} {_spans(block.spans)}".strip()
        case Passage():
            return indent(page_markdown(block.blocks), "> ", lambda _: True)
        case Items():
            leads = repeat("- ") if block.first is None else (f"{n}. " for n in count(block.first))
            items = zip(leads, map(page_markdown, block.items), strict=False)
            return "\n".join(lead + indent(text, " " * len(lead)).lstrip() for lead, text in items)
        case PageTable():
            head, *rows = (f"| {' | '.join(map(_spans, row))} |" for row in block.rows)
            return "\n".join([head, "|" + "---|" * len(block.rows[0]), *rows])
        case Picture():
            return f"![[{'|'.join(filter(None, [block.name, block.caption]))}]]"
    return "---" if isinstance(block, Divider) else ""


def _spans(spans: Inlines) -> str:
    return "".join(_text(each) if isinstance(each, TextSpan) else words_of_span(each) for each in spans)


def _text(span: TextSpan) -> str:
    text, marks = _SPECIAL.sub(r"\\\g<0>", span.text), "".join(_MARKS.get(each, "") for each in span.style)
    return text.replace(words, f"{marks}{words}{marks[::-1]}") if (words := text.strip()) else text
