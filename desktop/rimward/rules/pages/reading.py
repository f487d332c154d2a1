"""Reads a page's Markdown into blocks. HTML in it stays text, and no address in it is followed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import TypeAlias, TypeGuard
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from rimward.rules.pages.blocks import (
    Aside,
    Block,
    Dice,
    Divider,
    Emphasis,
    EncounterCard,
    Inline,
    Inlines,
    Items,
    Link,
    LootCard,
    PageTable,
    Paragraph,
    Passage,
    Picture,
    TextSpan,
    every_block,
    words_of_span,
)
from rimward.rules.pages.links import Linkable, WrittenLink, link_at
from rimward.rules.pages.page import Page
from rimward.rules.pages.phrases import Phrases, pool_in
from rimward.rules.text import spelling
from rimward.rules.things import Thing, ThingKind

# A comment that is never closed runs to the end, so that a slip shows players less and not more.
_PROPERTIES = r"\A\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$"
_ASIDE = re.compile(rf"{_PROPERTIES}|%%(.*?)(?:%%|\Z)|<!--(.*?)(?:-->|\Z)", re.DOTALL | re.MULTILINE)
# Stands for an aside while the rest is parsed.
_HELD = re.compile("\ufdd0([0-9]+)\ufdd1")
EMBEDDED = re.compile(r"!\[\[([^\[\]\n|]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
PICTURE_ENDINGS = (".png", ".jpeg", ".jpg", ".webp", ".gif", ".bmp")
_LOOT = re.compile(r"loot ?: ?(\S.*)", re.IGNORECASE)
_CALLOUT = re.compile(r"^\[![\w-]+\][+-]? ?")
# Obsidian's label for a block, which ends its line.
_BLOCK_LABEL = re.compile(r"(?:^| )\^[A-Za-z0-9-]{4,}$", re.MULTILINE)
_BAR_IN_A_LINK = re.compile(r"(\[\[[^\[\]\n|]{0,299}[^\[\]\n|\\])\|(?=[^\[\]\n|]{0,300}\]\])")
_ESCAPED_BAR = re.compile(r"(\[\[[^\[\]\n|]{1,300})\\\|")
_TICKED = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_STYLES = {"strong": Emphasis.BOLD, "em": Emphasis.ITALIC, "s": Emphasis.STRUCK}
_BREAK = TextSpan("\n")

_Part: TypeAlias = Inline | Picture | Aside


def _link_rule(state: StateInline, silent: bool) -> bool:
    """Takes a link or an embedded picture whole, so that no mark in a name is read as Markdown."""
    found = EMBEDDED.match(state.src, state.pos, state.posMax)
    link: WrittenLink | None
    is_picture = bool(found and found[1].strip().lower().endswith(PICTURE_ENDINGS))
    if found and is_picture:
        link = WrittenLink(found.start(), found.end(), found[1].strip(), found[2] or "")
    else:
        # An embedded page is a link to it.
        link = link_at(state.src, state.pos + bool(found), state.env["knows"])
    if not link or link.end > state.posMax:
        return False
    if not silent:
        state.push("picture" if is_picture else "thing", "", 0).meta = {"link": link}
    state.pos = link.end
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # People indent notes without meaning code, and `[SE]: adds…` defines no address.
    parser.disable(["code", "reference"])
    parser.inline.ruler.before("link", "thing", _link_rule)
    return parser


def picture_names(text: str) -> list[str]:
    """The names of the pictures that a text shows."""
    if "![" not in text:
        return []
    inline = (each.children or () for each in _parser().parse(text, {"knows": lambda _: False}))
    return list(
        dict.fromkeys(_picture(each).name for tokens in inline for each in tokens if _is_picture(each))
    )


def _is_picture(token: Token) -> bool:
    return token.type in ("image", "picture")


def _picture(token: Token) -> Picture:
    if token.type == "image":
        return Picture(unquote(str(token.attrs["src"])), token.content)
    link: WrittenLink = token.meta["link"]
    # Obsidian puts a width where a caption would be.
    return Picture(link.name, "" if re.fullmatch("[0-9x]*", link.shown) else link.shown)


def read_page(page: Page, names: Linkable, phrases: Phrases) -> tuple[Block, ...]:
    return _Reader(page, names, phrases).blocks


class _Reader:
    def __init__(self, page: Page, names: Linkable, phrases: Phrases) -> None:
        self._page, self._names, self._phrases = page, names, phrases
        self._asides: list[Aside] = []
        text = _ASIDE.sub(self._hold, _closed(re.sub("[\ufdd0\ufdd1]", "", page.text)))
        # Escaped, as a table would otherwise end its cell there and drop the row's last.
        text = _BAR_IN_A_LINK.sub(r"\1\\|", _BLOCK_LABEL.sub("", phrases.joined(text)))
        self.blocks = self._within(SyntaxTreeNode(_parser().parse(text, {"knows": names.knows(page)})))

    def _hold(self, found: re.Match[str]) -> str:
        self._asides.append(Aside("".join(filter(None, found.groups())).strip()))
        return f"\ufdd0{len(self._asides) - 1}\ufdd1" + "\n\n" * (found[1] is not None)

    def _within(self, node: SyntaxTreeNode) -> tuple[Block, ...]:
        return _with_listed_loot([block for child in node.children for block in self._read(child)])

    def _read(self, node: SyntaxTreeNode) -> Iterator[Block]:
        match node.type:
            case "paragraph" | "heading":
                level = int(node.tag[1]) if node.type == "heading" else 0
                yield from _paragraphs(self._parts(node.children[0]), level)
            case "blockquote":
                yield Passage(self._within(node))
            case "bullet_list" | "ordered_list":
                first = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Items(tuple(map(self._within, node.children)), first)
            case "table":
                rows = [
                    [self._parts(cell.children[0]) for cell in row.children]
                    for part in node.children
                    for row in part.children
                ]
                cells = [list(map(_spans_of, row)) for row in rows]
                yield PageTable(tuple(tuple(() if _loot(each) else each for each in row) for row in cells))
                # A cell has no room for these.
                yield from filter(None, (_loot(each) for row in cells for each in row))
                yield from (each for row in rows for cell in row for each in cell if _stands_alone(each))
            case "fence":
                yield from _paragraphs(self._as_it_is(node.content.rstrip("\n"), Emphasis.CODE), 0)
            case "hr":
                yield Divider()

    def _as_it_is(self, text: str, style: Emphasis) -> list[_Part]:
        if Emphasis.CODE in style:
            text = _ESCAPED_BAR.sub(r"\1|", text)
        parts = enumerate(_HELD.split(text))
        return [self._asides[int(each)] if at % 2 else TextSpan(each, style) for at, each in parts if each]

    def _parts(self, inline: SyntaxTreeNode) -> list[_Part]:
        assert inline.token
        parts: list[_Part] = []
        styles, address = [Emphasis.PLAIN], ""
        for token in inline.token.children or ():
            if token.tag in _STYLES:
                styles = [*styles, styles[-1] | _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
            elif token.type == "link_open":
                address = "" if token.markup == "autolink" else unquote(str(token.attrs["href"]))
            elif token.type == "link_close":
                parts += self._as_it_is(f" ({address})" if address else "", Emphasis.PLAIN)
            else:
                parts += self._of_token(token, styles[-1], is_first=not parts)
        return list(self._with_opposed(parts))

    def _with_opposed(self, parts: Sequence[_Part]) -> Iterator[_Part]:
        for at, part in enumerate(parts):
            match parts[at : at + 3]:
                case [TextSpan() as before, Link(thing=Thing(kind=ThingKind.CHARACTER) as who), *rest] if (
                    part is not _BREAK
                ):
                    after = rest[0].text if rest and isinstance(rest[0], TextSpan) else ""
                    yield from self._phrases.opposed(before, who.id, after)
                case _:
                    yield part

    def _of_token(self, token: Token, style: Emphasis, *, is_first: bool) -> list[_Part]:
        if token.type.endswith("break"):
            return [_BREAK]
        if _is_picture(token):
            return [replace(picture := _picture(token), caption=_HELD.sub("", picture.caption))]
        if token.type == "thing":
            link: WrittenLink = token.meta["link"]
            thing = self._names.find(self._page, link.name)
            return [Link(link.name, _HELD.sub("", link.shown or (thing or link).name), thing)]
        if token.type == "code_inline":
            pool = pool_in(token.content)
            return [Dice(pool)] if pool else self._as_it_is(token.content, style | Emphasis.CODE)
        text = token.content
        if is_first:
            text = _CALLOUT.sub("", _TICKED.get(text[:4], text[:4]) + text[4:])
        return [
            span
            for part in self._as_it_is(text, style)
            for span in (self._running(part) if isinstance(part, TextSpan) else [part])
        ]

    def _running(self, text: TextSpan) -> list[_Part]:
        """Running text, in which `==these words==` are marked."""
        parts = enumerate(re.split(r"==(\S[^=]*)==", text.text))
        marked = (text.style, text.style | Emphasis.MARKED)
        return [span for at, each in parts for span in self._phrases.spans(each, marked[at % 2])]


def _closed(text: str) -> str:
    """With a `%%` missing, nobody can say which words are comments, so all from the first are one."""
    before, mark, rest = text.partition("%%")
    return before + mark + rest.replace("%%", "% %") if text.count("%%") % 2 else text


def _stands_alone(part: _Part) -> TypeGuard[Picture | Aside]:
    return isinstance(part, Picture | Aside)


def _spans_of(parts: Iterable[_Part]) -> Inlines:
    return tuple(each for each in parts if not isinstance(each, Picture | Aside))


def _paragraphs(parts: Sequence[_Part], level: int) -> Iterator[Block]:
    """Parts a paragraph at its lines of loot and encounters. Pictures and asides follow their line."""
    waiting: list[Inline] = []
    for is_break, group in groupby(parts, lambda each: each is _BREAK):
        if is_break:
            continue
        line = list(group)
        spans = _spans_of(line)
        card = None if level else _card(spans)
        if not card and any(not isinstance(each, TextSpan) or each.text.strip() for each in spans):
            waiting += [_BREAK, *spans] if waiting else spans
        if alone := [*filter(None, [card]), *filter(_stands_alone, line)]:
            yield from [Paragraph(tuple(waiting), level)] if waiting else []
            yield from alone
            waiting = []
    if waiting:
        yield Paragraph(tuple(waiting), level)


def _card(line: Inlines) -> EncounterCard | LootCard | None:
    match [each for each in line if not isinstance(each, TextSpan) or each.text.strip()]:
        case [Link(thing=Thing(kind=ThingKind.ENCOUNTER) as encounter)]:
            return EncounterCard(encounter)
    return _loot(line)


def _words(line: Inlines) -> str:
    return "".join(map(words_of_span, line)).strip()


def _loot(line: Inlines) -> LootCard | None:
    return LootCard(found[1].rstrip(".")) if (found := _LOOT.fullmatch(_words(line))) else None


def _with_listed_loot(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Makes one card of a line that says only `Loot:`, and the list that follows it."""
    found: list[Block] = []
    for block in blocks:
        last = found[-1] if found else None
        if isinstance(block, Items) and isinstance(last, Paragraph):
            start = max((at + 1 for at, each in enumerate(last.spans) if each is _BREAK), default=0)
            if spelling(lead := _words(last.spans[start:])) == "loot" and (last.level or lead.endswith(":")):
                lines = (each for each in every_block([block]) if isinstance(each, Paragraph))
                found[-1:] = [replace(last, spans=last.spans[: start - 1])] if start else []
                found.append(LootCard(", ".join(_words(each.spans).rstrip(".,;") for each in lines)))
                continue
        found.append(block)
    return tuple(found)
