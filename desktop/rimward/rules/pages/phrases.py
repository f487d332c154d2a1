"""Finds the checks, dice and symbols in a page's running text."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from rimward.errors import Refusal
from rimward.rules.pages.blocks import Dice, Drawn, Emphasis, Inline, PageCheck, TextSpan
from rimward.rules.rolling.markup import is_mark, with_marks
from rimward.rules.rolling.pool import Pool, parse_pool
from rimward.rules.rulebook import Rulebook

_DICE = re.compile(r"(?<![\w+-])[0-9]{0,2}d(?:100|20|12|10|8|6|4)(?: ?[+-] ?[0-9]{1,3})?(?![\w+]|-\w)")
# As the books follow a difficulty: `Hard ([DI][DI][DI])`, or `Hard (3)`.
_ITS_DICE = r"(?: ?\([^()\n]{1,60}\)| ?(?:\[[A-Za-z]{2,10}\]|:[a-z]{4,10}:){1,6})?"


class Phrases:
    """Reads running text in the words of one campaign."""

    def __init__(self, book: Rulebook) -> None:
        self._difficulties = {name.lower(): n for name, n in book.game.difficulties.items()}
        self._ways: dict[str, tuple[str | None, str | None]] = {
            each.name.lower(): (None, each.key) for each in book.characteristics
        }
        for skill in book.skills:
            for name in _spellings(skill.name.lower()):
                self._ways.setdefault(name, (skill.key, None))
        self._ways |= {skill.name.lower(): (skill.key, None) for skill in book.skills}
        named, way = _any_of(self._difficulties), _any_of(self._ways)
        target = "" if book.game.has_symbols else r"|DC ?(?P<target>[1-9][0-9]?)"
        self._check = re.compile(
            rf"(?<!\w)(?:\[(?P<marked>{named})\]|:(?P<coded>{named}):|(?P<named>{named}){target}){_ITS_DICE}"
            rf" (?P<way>{way})(?!\w)(?P<check> check\b)?",
            re.IGNORECASE,
        )
        self._split = re.compile(
            rf"(?<![\w*])(\**)({named})(\**) (\**)((?-i:(?=[A-Z]))(?:{way}))(\**)(?![\w*])", re.IGNORECASE
        )
        self._other = re.compile(rf"(?P<between>,? or |, )(?P<way>{way})(?!\w)(?: check\b)?", re.IGNORECASE)
        self._way, self._theirs = re.compile(rf"(?i:{way})(?!\w)"), re.compile(rf"['’]s ((?i:{way}))(?!\w)")
        self._against = re.compile(
            rf"(?<!\w)((?:(?=[A-Z])(?i:{way})(?:,? or |, )?)+)(?: check)? (?:vs\.?|versus|against) (?:the )?$"
        )

    def opposed(self, before: TextSpan, opponent: str, after: str) -> Iterator[Inline]:
        """The words before a link to a character, with any checks against them: `Charm or Deception vs `."""
        found, theirs, end = self._against.search(before.text), self._theirs.match(after), 0
        resisting = self._ways.get(theirs[1].lower()) if theirs else None
        for each in self._way.finditer(before.text, *found.span(1)) if found else ():
            if way := self._ways.get(each[0].lower()):
                yield TextSpan(before.text[end : each.start()], before.style)
                yield PageCheck(each[0], 0, *way, opponent, resisting)
                end = each.end()
        yield TextSpan(before.text[end:], before.style)

    def joined(self, markdown: str) -> str:
        """Takes the stars off `Hard **Perception**`, which would part the two words of a check."""

        def whole(found: re.Match[str]) -> str:
            is_closed = found[1] == found[3] and found[4] == found[6]
            return f"{found[2]} {found[5]}" if is_closed else found[0]

        return self._split.sub(whole, markdown)

    def spans(self, text: str, style: Emphasis) -> Iterator[Inline]:
        """`Hard Streetwise or Perception adds [BO]` is two checks and a die, with the words between."""
        end = 0
        for found in self._check.finditer(text):
            name = found["marked"] or found["coded"] or found["named"]
            way = self._ways.get(found["way"].lower())
            # Or "an easy charm" would be a check.
            if found.start() < end or not way or not (found["check"] or found["way"][0].isupper()):
                continue
            if (difficulty := self._difficulties.get(name.lower()) if name else int(found["target"])) is None:
                continue
            yield from _with_dice(text[end : found.start()], style)
            lead, end = name.title() if name else f"DC {difficulty}", found.end()
            yield PageCheck(f"{lead} {found['way']}", difficulty, *way)
            while (other := self._other.match(text, end)) and other["way"][0].isupper():
                if not (way := self._ways.get(other["way"].lower())):
                    break
                yield TextSpan(other["between"], style)
                yield PageCheck(f"{lead} {other['way']}", difficulty, *way)
                end = other.end()
        yield from _with_dice(text[end:], style)


def _spellings(name: str) -> list[str]:
    """`Knowledge (Lore)` is also `Knowledge [Lore]`, `Knowledge: Lore` and `Lore`."""
    family, _, part = name.removesuffix(")").partition(" (")
    if not part:
        return []
    others = [f"{family} [{part}]", f"{family}: {part}", f"{family} {part}"]
    return [*others, part] if family == "knowledge" else others


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def _with_dice(text: str, style: Emphasis) -> Iterator[Inline]:
    end = 0
    for found in _DICE.finditer(text):
        if pool := pool_in(found[0]):
            yield from _with_marks(text[end : found.start()], style)
            yield Dice(pool)
            end = found.end()
    yield from _with_marks(text[end:], style)


def _with_marks(text: str, style: Emphasis) -> Iterator[Inline]:
    return (Drawn(each) if is_mark(each) else TextSpan(each, style) for each in with_marks(text))


def pool_in(text: str) -> Pool | None:
    """The pool that a text is, if it is one."""
    with suppress(Refusal):
        return pool if (pool := parse_pool(text)).dice else None
    return None
