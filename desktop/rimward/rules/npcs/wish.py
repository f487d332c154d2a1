"""Reading what kind of NPC is wanted from a few words, such as `4 minion dock thugs`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from rimward.rules.characters.character import Kind
from rimward.rules.characters.item import Item
from rimward.rules.definitions.library import Library
from rimward.rules.definitions.species import Species
from rimward.rules.nouns import UNITS
from rimward.rules.npcs.names import name_lists
from rimward.rules.npcs.table import Quirk, Role, npc_table
from rimward.rules.rulebook import MAX_LEVEL, Rulebook, Skill
from rimward.rules.text import clean_name, spelling, within

MAX_GROUP = 99
MAX_AT_ONCE = 12
USUAL_GROUP = 3
_TIERS = {"minion": Kind.MINION, "rival": Kind.RIVAL, "nemesis": Kind.NEMESIS, "nemeses": Kind.NEMESIS}
_NUMBERS = {UNITS[number]: number for number in range(2, 11)}
_FILLERS = {"a", "an", "the", "and", "with", "of", "in", "group", "npc", "npcs", "one", "some", "who", "has"}
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")
_LEVEL = re.compile(r"(?i)\b(?:level|lvl|lv) ?([0-9]{1,9})\b")
_COUNT = re.compile(r"x?([0-9]{1,9})x?")
_TIER = re.compile(r"(?i)\b(minions?|rivals?|nemes[ie]s)\b")
_LONGEST_TERM = 4

Meaning: TypeAlias = Role | Quirk | Species | Skill | Item | str


@dataclass
class Wish:
    """What the words ask for. `species` is only a name if its figures are not known.

    The last of the `roles` is the main one, as the thug is in `dock thug`.
    """

    kind: Kind = Kind.RIVAL
    count: int = 1
    level: int | None = None
    concept: str = ""
    species: Species | str = ""
    roles: list[Role] = field(default_factory=list)
    quirks: list[Quirk] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)

    @property
    def species_name(self) -> str:
        return self.species if isinstance(self.species, str) else self.species.name

    @property
    def is_beast(self) -> bool:
        return bool(self.roles) and self.roles[-1].is_beast


class Vocabulary:
    """The words that mean something in one campaign."""

    def __init__(self, book: Rulebook, library: Library) -> None:
        table = npc_table(book.game_key)
        self.book, self.table = book, table
        self.items = {spelling(each.name): each for each in (*table.items, *library.items)}
        by_name_only = (
            *name_lists().other_species,
            *(n for each in name_lists().lists for n in each.species),
        )
        self._meanings: dict[str, Meaning] = {
            **self.items,
            **{spelling(each.name): each for each in book.skills},
            **{spelling(name): name for name in ("Human", *by_name_only)},
            **{spelling(each.name): each for each in library.species},
            **{spelling(word): each for each in table.quirks for word in each.words},
            **{spelling(word): each for each in table.roles for word in each.words},
        }

    def read(self, text: str) -> Wish:
        """Reads the words, in any order. Several of them without a tier are minions."""
        text, wish = clean_name(text, "The description", optional=True), Wish()
        if level := _LEVEL.search(text):
            wish.level = within(int(level[1]), 1, MAX_LEVEL, "A level")
        kind, count, words = None, None, []
        for word in _WORD.findall(_LEVEL.sub("", text, count=1)):
            plain = word.lower()
            number = _COUNT.fullmatch(plain)
            if not kind and _TIER.fullmatch(plain):
                kind = _TIERS.get(plain) or _TIERS[plain[:-1]]
            elif count is None and (number or plain in _NUMBERS):
                count = int(number[1]) if number else _NUMBERS[plain]
            else:
                words.append(word)
        is_plural = self._take(words, wish)
        if wish.level and not self.book.game.has_tiers:
            kind = kind or [each.kind for each in self.table.tiers if each.level <= wish.level][-1]
        wish.kind = kind or (Kind.MINION if (count or 1 + is_plural) > 1 else Kind.RIVAL)
        is_group = wish.kind is Kind.MINION and self.book.game.has_tiers
        if count is None:
            count = USUAL_GROUP if is_group and is_plural else 1
        wish.count = within(count, 1, MAX_GROUP if is_group else MAX_AT_ONCE, "The number of them")
        concept = re.sub(r"(?i)^((an?|the|group|of|some) )+", "", " ".join(words))
        wish.concept = concept[:1].upper() + concept[1:]
        return wish

    def _take(self, words: list[str], wish: Wish) -> bool:
        """Adds what the words mean to the wish, and says whether they name a role in the plural."""
        is_plural = False
        for term, meaning in self._terms(words):
            if isinstance(meaning, Role):
                wish.roles.append(meaning)
                is_plural = spelling(term) not in self._meanings
            elif isinstance(meaning, Quirk) and meaning not in wish.quirks:
                wish.quirks.append(meaning)
            elif isinstance(meaning, Skill):
                wish.skills.append(meaning.key)
            elif isinstance(meaning, Item):
                wish.items.append(meaning)
            elif isinstance(meaning, Species | str) and not wish.species:
                wish.species = meaning
            elif term.lower() not in _FILLERS:
                wish.unused.append(term)
        return is_plural

    def concept_of_one(self, wish: Wish) -> str:
        """The concept with its role in the singular: `Dock thug` for `Dock thugs`."""

        def single(term: str, meaning: Meaning | None) -> str:
            forms = (each for each in _singulars(term) if spelling(each) in self._meanings)
            return next(forms) if isinstance(meaning, Role) else term

        return " ".join(single(*each) for each in self._terms(wish.concept.split()))

    def _terms(self, words: list[str]) -> Iterator[tuple[str, Meaning | None]]:
        """The words with their meanings. The longest name counts, so a heavy blaster pistol is one thing."""
        at = 0
        while at < len(words):
            terms = (" ".join(words[at : at + size]) for size in range(_LONGEST_TERM, 0, -1))
            known = (
                (term, self._meanings[key])
                for term in terms
                for key in map(spelling, _singulars(term))
                if key in self._meanings
            )
            term, meaning = next(known, (words[at], None))
            yield term, meaning
            at += len(term.split())


def _singulars(term: str) -> list[str]:
    """A term as it is, and what it may be the plural of."""
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))
    return [term, *(term[: -len(many)] + one for many, one in endings if term.lower().endswith(many))]


def with_tier(text: str, kind: Kind) -> str:
    """The words with another tier, and without a level, which would overrule it."""
    rest = " ".join(_TIER.sub("", _LEVEL.sub("", text)).split())
    first, _, after = rest.partition(" ")
    return f"{first} {kind} {after}" if first.isdigit() else f"{kind} {rest}"
