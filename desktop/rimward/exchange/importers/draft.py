"""A character being put together from another program's entry."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.descriptions import with_descriptions
from rimward.exchange.importers.loose import bare, clamped, is_blank, lines, numbered, whole, words
from rimward.exchange.importers.skill_names import CYBERNETICS, Match, names_in
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind, fitted, valid_character
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.limits import MAX_LIST, MAX_NUMBER, stable_id
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import within

KINDS = {kind.value: kind for kind in Kind} | {
    "player": Kind.PC,
    "playercharacter": Kind.PC,
    "character": Kind.PC,
    "npc": Kind.RIVAL,
    "minions": Kind.MINION,
    "henchman": Kind.RIVAL,
    "m": Kind.MINION,
    "r": Kind.RIVAL,
    "n": Kind.NEMESIS,
}
_TICKS = dict.fromkeys(("x", "yes", "y", "true", "✓"), 1) | dict.fromkeys(("no", "false"), 0)


class CharacterDraft:
    """A character that an importer is filling in.

    `totals` and `scores` are as the file states them, with armour, talents and implants included.
    """

    def __init__(self, batch: ImportBatch, who: Character) -> None:
        self.batch = batch
        self.who = who
        self.totals: dict[Stat, int] = {}
        self.scores: dict[str, int] = {}
        self.unclear: list[str] = []
        # Credits that are listed among the gear.
        self.pocket = 0

    @classmethod
    def new(cls, batch: ImportBatch, name: str, source_key: str) -> "CharacterDraft":
        return cls(batch, Character(name, id=stable_id(source_key), source_key=source_key))

    def set(self, **changes: Any) -> None:
        self.who = who = replace(self.who, **changes)
        within(max(map(len, (who.talents, who.powers, who.items))), 0, MAX_LIST, "The length of a list")

    def number(self, label: str, value: object, low: int = 0, high: int = MAX_NUMBER) -> int | None:
        number = whole(value)
        if number is None:
            if not is_blank(value):
                self.unclear.append(f"{label}: {words(value)}")
            return None
        if not low <= number <= high:
            self.unclear.append(f"{label} {number}, which must be from {low:,} to {high:,}")
        return min(max(number, low), high)

    def kind(self, stated: str, likely: Kind) -> None:
        """Sets the kind that the file states, or else the `likely` one.

        `Minion (3)` and `Minion group` name a kind too, and what else they say is kept.
        """
        first = bare(stated.replace("(", " ").partition(" ")[0])
        likely = KINDS.get(first, likely)
        self.set(kind=KINDS.get(bare(stated), likely))
        if bare(stated) not in KINDS:
            self.unclear.append(
                f"Type “{stated}”, taken as {likely}" if stated else f"No type; taken as {likely}"
            )

    def score(self, key: str, value: object) -> None:
        book = self.batch.book
        number = self.number(
            book.characteristic[key].name, value, book.game.lowest_characteristic, MAX_RATING
        )
        if number is not None:
            self.scores[key] = number

    def total(self, stat: Stat, value: object) -> None:
        if (number := self.number(stat.label, value)) is not None:
            self.totals[stat] = number

    def skill(self, name: str, value: object) -> None:
        if found := names_in(self.batch.book).skill(name):
            tick = _TICKS.get(words(value).lower())
            rank = self.number(name, value, 0, MAX_RATING) if tick is None else tick
            if rank:
                self.rank(found, rank)
                if found.respelled:
                    self.batch.respelled.append(f"“{name}” as {self.batch.book.skill[found.key].name}")
        elif not is_blank(value):
            self.unclear.append(f"Skill {name}: {words(value)}")

    def rank(self, skill: Match, rank: int) -> None:
        """Sets a skill's rank.

        Of two ranks in one skill the higher counts. A minion's become group skills.
        """
        if skill.key not in self.batch.book.skill:
            self.batch.add_skill(CYBERNETICS)
        who = self.who
        if rank >= who.ranks.get(skill.key, 0):
            self.set(ranks=who.ranks | {skill.key: rank})
            if skill.characteristic not in ("", self.batch.book.skill[skill.key].characteristic):
                self.set(linked=who.linked | {skill.key: skill.characteristic})

    def talent(self, new: Talent, *, adds_up: bool = False) -> None:
        """Adds a talent or an ability. One that is listed twice counts once, at the higher rank.

        With `adds_up`, a talent that is listed as a talent again gains a rank.
        """
        talents = self.who.talents
        old = next((each for each in talents if _is_the_same(each, new)), None)
        if not old:
            self.set(talents=(*talents, new))
            return
        both = replace(
            old,
            ranks=old.ranks + 1 if adds_up and not old.is_ability else max(old.ranks, new.ranks),
            text=lines(dict.fromkeys([old.text, new.text])),
            is_ability=old.is_ability and new.is_ability,
        )
        self.set(talents=tuple(both if each is old else each for each in talents))

    def finish(self, *, renumber: bool = True) -> Character:
        book, who = self.batch.book, self.who
        if who.kind is Kind.MINION and who.ranks:
            who = replace(who, ranks={}, group_skills=tuple(dict.fromkeys((*who.group_skills, *who.ranks))))
        if renumber:
            who = with_descriptions(self.batch, who)
            who = replace(
                who,
                talents=numbered(who.id, who.talents),
                powers=numbered(who.id, who.powers),
                items=numbered(who.id, who.items),
            )
        who = clamped(replace(who, credits=who.credits + self.pocket), self.unclear.append)
        usual = dict.fromkeys(book.characteristic, book.game.usual_characteristic)
        who = replace(who, characteristics=usual | who.characteristics)
        who = with_stated(who, book, self.scores, self.totals)
        unclear = list(dict.fromkeys(self.unclear))
        self.batch.note(who.name, unclear)
        who = replace(who, import_notes=lines([who.import_notes, *unclear]))
        # The level is raised for good when the sheet is stored, where that can be reported.
        return replace(valid_character(fitted(who, book), book), level=who.level)


def _is_the_same(one: Talent, other: Talent) -> bool:
    """Whether two entries are of one talent. A bracket that is no known choice still tells them apart."""
    brackets = {bare(each.name.partition("(")[2]) for each in (one, other) if not each.choice} - {""}
    return (one.key, one.choice) == (other.key, other.choice) and len(brackets) < 2


def with_stated(
    who: Character, book: Rulebook, scores: Mapping[str, int], stats: Mapping[Stat, int]
) -> Character:
    """Sets what a sheet starts from so that its characteristics and totals come out as stated."""
    who = totals.with_scores(who, scores, book.game.lowest_characteristic)
    # A cell of an exported table shows the total with any adjustment and injury in it.
    plain = replace(who, adjustments={}, effects=())
    wanted = {
        stat: total - totals.stat(who, stat).value + totals.stat(plain, stat).value
        for stat, total in sorted(stats.items())
    }
    return totals.with_totals(who, wanted)
