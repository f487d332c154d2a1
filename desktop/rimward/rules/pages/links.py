"""Links in a page's text, written `@Name` or `[[Name]]`, and what they stand for."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from rimward.frozen import frozen
from rimward.rules.pages.page import MAX_PAGES, Page
from rimward.rules.text import MAX_NAME, folded
from rimward.rules.things import Thing, ThingKind

_START = re.compile(r"(?<![\w@\\])@(?=\S)|(?<!\\)\[\[")
# As Obsidian writes them: `[[Folder/Name#Heading|the words to show]]`. In a table the bar is escaped.
_BRACKETS = re.compile(r"\[\[([^\[\]\n|]{1,300}?)(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
_NAME_END = re.compile(r"(?<=\S)(?!\w)|(?<=[^\w\s])")


def _plain(text: str) -> str:
    return " ".join(folded(text).replace("’", "'").split())


# What two ways of typing a name in a link share.
link_key = lru_cache(maxsize=1 << 15)(_plain)


def may_await(page: Page, name: str) -> bool:
    """Whether a page may have a link to this name that was typed before anything had it."""
    key = link_key(name)
    return key not in page.links and key in _after_link_marks(page.text)


@lru_cache(maxsize=MAX_PAGES)
def _after_link_marks(text: str) -> str:
    return _plain(
        "\n".join(text[each.end() : each.end() + 300].partition("\n")[0] for each in _START.finditer(text))
    )


@frozen
class WrittenLink:
    """One link in a text, from `start` up to `end`. `shown` has the words that stand in for the name."""

    start: int
    end: int
    name: str
    shown: str = ""


def link_at(text: str, at: int, is_known: Callable[[str], bool]) -> WrittenLink | None:
    """The link that begins at this place, if any. After an `@` it is the longest name that is known."""
    if not _START.match(text, at):
        return None
    if text[at] == "@":
        rest = text[at + 1 : at + 2 + MAX_NAME].partition("\n")[0]
        ends = reversed([each.start() for each in _NAME_END.finditer(rest)])
        return next((WrittenLink(at, at + 1 + end, rest[:end]) for end in ends if is_known(rest[:end])), None)
    if not (found := _BRACKETS.match(text, at)):
        return None
    name, shown = found[1].strip(), (found[2] or "").strip()
    if not is_known(name):
        path, _, heading = name.partition("#")
        path = path.strip().removesuffix(".md")
        name = path if path and is_known(path) else path.rpartition("/")[2].strip() or heading
    return WrittenLink(at, found.end(), name, shown) if name else None


def links_in(text: str, is_known: Callable[[str], bool]) -> Iterator[WrittenLink]:
    end = 0
    for start in _START.finditer(text):
        if start.start() >= end and (link := link_at(text, start.start(), is_known)):
            end = link.end
            yield link


def rewritten(text: str, is_known: Callable[[str], bool], write: Callable[[WrittenLink], str | None]) -> str:
    """The text with each link as `write` gives it, or for None as it was."""
    parts, end = [], 0
    for link in links_in(text, is_known):
        parts += [text[end : link.start], write(link) or text[link.start : link.end]]
        end = link.end
    return "".join(parts) + text[end:]


class Linkable:
    """All that a link can stand for. Of several things with one name, the first counts.

    Pages that share a name also go by `Folder/Name`. `folders` has the folder of each page, by its id.
    """

    def __init__(self, things: Sequence[Thing], folders: Iterable[tuple[str, tuple[str, ...]]] = ()) -> None:
        self.things = things
        self.by_id = {each.id: each for each in things}
        self._by_name = {link_key(each.name): each for each in reversed(things)}
        filed = [(self.by_id[key], folder) for key, folder in folders]
        uses = Counter(link_key(each.name) for each, _ in filed)
        # The namesakes among the pages, by their folder and name.
        self._neighbours: dict[tuple[tuple[str, ...], str], Thing] = {}
        for each, folder in filed:
            if uses[key := link_key(each.name)] > 1:
                self._neighbours.setdefault((folder, key), each)
                for at in range(len(folder)):
                    self._by_name.setdefault(link_key("/".join((*folder[at:], each.name))), each)

    def find(self, page: Page, name: str) -> Thing | None:
        """What a name in a page stands for: what it was linked to, or else whatever has that name now."""
        key = link_key(name)
        named = self._by_name.get(key)
        if named and named.kind is ThingKind.PAGE:
            named = self._neighbours.get((page.folder, key), named)
        return self.by_id.get(page.links.get(key, "")) or named

    def beginning(self, typed: str, most: int) -> list[Thing]:
        """The first things whose names have a word that begins so."""
        start = " " + link_key(typed) + " " * typed.endswith(" ")
        return list(islice((each for each in self.things if start in " " + link_key(each.name)), most))

    def knows(self, page: Page) -> Callable[[str], bool]:
        return lambda name: link_key(name) in page.links or link_key(name) in self._by_name

    def linked(self, page: Page) -> Page:
        """The page with the id of each name that its text links to. What is in the bin keeps its link."""
        links = {}
        for link in links_in(page.text, self.knows(page)):
            key, thing = link_key(link.name), self.find(page, link.name)
            if found := thing.id if thing else page.links.get(key):
                links[key] = found
        covers = {key: each for key, each in page.covers.items() if key in links or each.real_name}
        return replace(page, links=links, covers=covers)

    def renamed(self, page: Page) -> Page:
        """The page with the present name of all that it links to."""
        links = dict(page.links)

        def write(link: WrittenLink) -> str | None:
            thing = self.find(page, link.name)
            if not thing or f"/{link_key(link.name)}".endswith(f"/{(key := link_key(thing.name))}"):
                return None
            # Two things in one page cannot go by one name, so this one keeps its old one.
            if links.setdefault(key, thing.id) != thing.id:
                return None
            old = page.text[link.start : link.end]
            new = old.replace(link.name, thing.name, 1)
            back = link_at(new, 0, lambda name: name == thing.name)
            return new if back and back.name == thing.name else None

        return replace(page, text=rewritten(page.text, self.knows(page), write), links=links)
