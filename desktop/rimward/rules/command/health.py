"""Reads a line that harms or heals: `bo 2 strain`, `7 damage to thug 2`, `bo prone`, `party rests`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rimward.errors import Refusal
from rimward.rules.characters.effect import effect_key
from rimward.rules.command.deeds import Act, Deed
from rimward.rules.command.lexicon import Fit, Lexicon, Match, Role, Term
from rimward.rules.command.scanning import Doubt
from rimward.rules.command.vocabulary import Vocabulary
from rimward.rules.definitions.stock import stock_conditions
from rimward.rules.games import Game
from rimward.rules.limits import MAX_NUMBER
from rimward.rules.text import clean_name, spelling, within

_SPELLINGS = {
    "damage": "damage dmg",
    "stun": "stun",
    "wounds": "wound wounds",
    "strain": "strain",
    "heal": "heal heals healed",
    "recover": "recover recovers",
    "rest": "rest rests",
}
_KEYWORDS = {each: key for key, spellings in _SPELLINGS.items() for each in spellings.split()}
_LOOSELY = Lexicon(Term(Role.HEALTH, key, each) for each, key in _KEYWORDS.items())
_ACTS = {
    frozenset(words.split()): act
    for act, ways in {
        Act.DAMAGE: ("damage",),
        Act.STUN: ("stun", "stun damage", "strain damage"),
        Act.WOUNDS: ("wounds",),
        Act.STRAIN: ("strain",),
        Act.HEAL: ("heal", "heal wounds", "heal damage", "recover wounds"),
        Act.RECOVER: ("recover", "recover strain", "heal strain"),
        Act.REST: ("rest",),
    }.items()
    for words in ways
}
_PARTY = ("party", "everyone", "everybody", "all")
_ROUNDS = ("round", "rounds")
_NOT = ("not", "isnt", "no")
_FILLERS = (
    *("a", "the", "and", "to", "for", "on", "of", "by", "is", "are", "longer", "night", "nights"),
    *("take", "takes", "suffer", "suffers", "get", "gets", "fall", "falls", "goes", "drops", "deal"),
)
# Fillers that can begin a condition's name, as in `on fire`.
_OPENERS = ("on", "a")
_SHORTEST_BEGINNING = 3
# A line of many numbers is nonsense, and each one tried is another reading.
_NUMBERS_TRIED = 4


@dataclass
class HealthLine:
    """A line as it reads if it is about health: a `deed`, or else `doubts` or a `refusal`.

    It `is_plain` if it spells out a word of health that names nothing else, so that it can be no check.
    """

    deed: Deed | None = None
    doubts: list[Doubt] = field(default_factory=list)
    refusal: Refusal | None = None
    is_plain: bool = False


@dataclass
class _Found:
    """What the words say, with one of them taken for the amount."""

    who: list[str] = field(default_factory=list)
    keywords: set[str] = field(default_factory=set)
    conditions: list[str] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)
    amount: int | None = None
    doubts: list[Doubt] = field(default_factory=list)
    is_plain: bool = False


def read_health(
    line: str, vocabulary: Vocabulary, chosen: Mapping[str, Term], leader: str, party: Sequence[str]
) -> HealthLine | None:
    """Reads a line as one about health, or gives None if no word in it is. Without a name it is the leader's.

    A number may be the amount or end a name, as in `thug 2 7 damage`, so each is tried as the amount.
    """
    reader = _Reader(line, vocabulary, chosen)
    if {"attack", "attacks"} & set(reader.words):
        return None
    readings = []
    for amount_at in reader.places_of_amount():
        found = reader.scan(amount_at)
        if not (found.keywords or found.conditions):
            continue
        reading = HealthLine(doubts=found.doubts, is_plain=found.is_plain)
        try:
            reading.deed = _deed(found, vocabulary.book.game, leader, party)
        except Refusal as refusal:
            reading.refusal = refusal
        readings.append(reading)
    return min(readings, key=_faults, default=None)


def _faults(reading: HealthLine) -> tuple[int, bool]:
    return sum(not each.choices for each in reading.doubts), reading.refusal is not None


class _Reader:
    def __init__(self, line: str, vocabulary: Vocabulary, chosen: Mapping[str, Term]) -> None:
        self._line, self._vocabulary, self._chosen = line, vocabulary, chosen
        self._spans = [each for each in re.finditer(r"[^\s,]+", line) if spelling(each[0])]
        self.words = [spelling(each[0]) for each in self._spans]

    def places_of_amount(self) -> list[int | None]:
        """The numbers, with first the one after a word of health, and then the one before; and no number."""
        numbers = [at for at, each in enumerate(self._spans) if re.fullmatch("[0-9]{1,9}", each[0])]
        keywords = {at for at, word in enumerate(self.words) if word in _KEYWORDS or word in _ROUNDS}
        numbers.sort(key=lambda at: (at - 1 not in keywords, at + 1 not in keywords, -at))
        return [*numbers[:_NUMBERS_TRIED], None]

    def scan(self, amount_at: int | None) -> _Found:
        found, at = _Found(), 0
        while at < len(self.words):
            if at == amount_at:
                found.amount, at = int(self.words[at]), at + 1
            else:
                end = amount_at if amount_at is not None and amount_at > at else len(self.words)
                at += self._take(found, at, end)
        return found

    def _take(self, found: _Found, at: int, end: int) -> int:
        """Notes what the words from `at` mean, and gives how many that took."""
        words, word = self.words[at:end], self.words[at]
        exact_only = [each.isdigit() or each in _KEYWORDS or each in _FILLERS for each in words]
        name = self._vocabulary.people.match(words, exact_only)
        if word.isdigit() and name.length == 1 and not name.whole:
            name = Match()
        is_spelled_out = name.fit is Fit.EXACT and name.length > 1
        if not is_spelled_out:
            if word in (*_PARTY, *_ROUNDS, *_NOT, *_FILLERS) and not name.whole:
                found.marks.add(word)
                return 1
            fit, terms, length = self._health_word(words, exact_only)
            if len({each.key for each in terms}) == 1 and (fit is Fit.EXACT or fit < name.fit):
                if terms[0].role is Role.CONDITION:
                    found.conditions.append(terms[0].name)
                else:
                    found.keywords.add(terms[0].key)
                is_a_name_too = self._vocabulary.own.match([word], [True]).fit is Fit.EXACT
                found.is_plain |= fit is Fit.EXACT and not is_a_name_too
                return length
            if self._follows_is(at) and not found.conditions and not word.isdigit():
                return self._take_own_condition(found, at, end)
        start, stop = self._spans[at].start(), self._spans[at + name.length - 1].end()
        pick = self._chosen.get("".join(words[: name.length]))
        meanings = (pick,) if pick and pick in name.terms else self._vocabulary.likeliest(name.terms)
        if len(meanings) == 1:
            found.who.append(meanings[0].key)
        else:
            wanted = "a name, an amount or a condition. One of your own follows the word “is”"
            found.doubts.append(Doubt(self._line[start:stop], start, stop, meanings, wanted))
        return name.length

    def _follows_is(self, at: int) -> bool:
        before = [each for each in self.words[:at] if each not in _OPENERS]
        return bool(before) and before[-1] in ("is", "are", "longer", *_NOT)

    def _health_word(self, words: list[str], exact_only: list[bool]) -> tuple[Fit, tuple[Term, ...], int]:
        word = words[0]
        if word in _KEYWORDS:
            return Fit.EXACT, (Term(Role.HEALTH, _KEYWORDS[word], word),), 1
        named = self._vocabulary.conditions.match(words, exact_only)
        if not named.whole and (stock := stock_conditions().get(effect_key(word))):
            return Fit.EXACT, (Term(Role.CONDITION, stock.key, stock.name),), 1
        if len(word) < _SHORTEST_BEGINNING:
            return Fit.NONE, (), 1
        best = min(_LOOSELY.match([word], [False]), named, key=lambda each: each.fit)
        # One word of a longer name, such as `beam`, is no more than a beginning.
        return max(best.fit, Fit.EXACT if best.whole else Fit.BEGINNING), best.terms, best.length

    def _take_own_condition(self, found: _Found, at: int, end: int) -> int:
        """Takes the words after `is` as the name of a condition, up to any `for 2 rounds`."""
        last = end - 1
        while last > at and self.words[last] in ("for", *_ROUNDS):
            last -= 1
        first = at - (self.words[at - 1] in _OPENERS)
        name = self._line[self._spans[first].start() : self._spans[last].end()]
        found.conditions.append(name[0].upper() + name[1:])
        return last - at + 1


def _deed(found: _Found, game: Game, leader: str, party: Sequence[str]) -> Deed:
    act = Act.HEAL if found.keywords == {"recover"} and not game.has_strain else _act(found)
    if act in (Act.STUN, Act.STRAIN, Act.RECOVER) and not game.has_strain:
        raise Refusal(f"{game.name} has no strain.")
    if act is Act.REST and not game.has_combat_rules:
        raise Refusal(f"Rimward has no rules for resting in {game.name}. Heal by an amount: party heal 3.")
    in_rounds = not found.marks.isdisjoint(_ROUNDS)
    if in_rounds and act is not Act.CONDITION:
        raise Refusal("Only a condition lasts for rounds.")
    if act in (Act.REST, Act.END_CONDITION) or (act is Act.CONDITION and not in_rounds):
        if found.amount is not None:
            rounds = f"For rounds, write {found.amount} rounds." if act is Act.CONDITION else "Leave it out."
            raise Refusal(f"The number {found.amount} counts nothing here. {rounds}")
    elif found.amount is None:
        raise Refusal("Say how many, as in 2 rounds." if in_rounds else "Say how much, as in 3 wounds.")
    else:
        within(found.amount, 1, MAX_NUMBER, "The amount")
    is_party = not found.marks.isdisjoint(_PARTY)
    who = [*(party if is_party else ()), *found.who] or ([leader] if leader and not is_party else [])
    if not who and not found.doubts:
        raise Refusal("There is nobody in the party." if is_party else "Name whom it is for.")
    name = clean_name(found.conditions[0], "A condition's name") if found.conditions else ""
    return Deed(act, tuple(dict.fromkeys(who)), found.amount or 0, name)


def _act(found: _Found) -> Act:
    is_ending = not found.marks.isdisjoint(_NOT)
    if len(found.conditions) == 1 and not found.keywords:
        return Act.END_CONDITION if is_ending else Act.CONDITION
    if found.conditions or not (act := _ACTS.get(frozenset(found.keywords))):
        raise Refusal("A line does one thing: damage, wounds, strain, healing, rest or one condition.")
    if is_ending:
        raise Refusal("Only a condition can be ended. For wounds or strain, write heal.")
    return act
