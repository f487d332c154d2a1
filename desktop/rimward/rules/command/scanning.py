"""Turns the words of a line into terms, and notes those that have no one meaning."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.checks.modifier import Change
from rimward.rules.command.lexicon import Fit, Lexicon, Match, Role, Term
from rimward.rules.command.vocabulary import Vocabulary
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import folded, shortened, spelling

_WORD = re.compile(r"(?:[+−-]\s*)?[^\s,+]+")
_DICE = re.compile(r"\+?(?:[0-9]*(?:[ygbrpkw]|d(?:100|20|12|10|8|6|4|%)))+(?:-[0-9]+)?")
_SYMBOLS = re.compile(r"\+?([0-9]{1,6})([sfatxd])")
_KEYWORDS = dict.fromkeys(("vs", "vs.", "versus", "against"), Role.VERSUS) | {"all": Role.EVERYONE}
_LONGEST_DICE = 70
# Past this many, reading on would only slow the answer to a line of nonsense.
_MOST_DOUBTS = 3


@frozen
class Doubt:
    """Words of the line, from `start` to `end`, with several meanings or none."""

    typed: str
    start: int
    end: int
    choices: tuple[Term, ...]
    wanted: str = ""

    def __str__(self) -> str:
        shown = shortened(self.typed, 30)
        if self.choices:
            return f"“{shown}” can mean {len(self.choices):,} things. Choose one, or type more."
        if self.wanted:
            return f"“{shown}” is not {self.wanted}."
        return f"“{shown}” is not a name, skill, difficulty, die or action."


def scan(
    line: str, vocabulary: Vocabulary, chosen: Mapping[str, Term], leader: str = ""
) -> tuple[list[Term], list[Doubt]]:
    """Turns a line into its terms, and the doubts about words with no one meaning.

    `chosen` has what the user picked for ambiguous words, by their `spelling`. The `leader` attacks
    if the line names nobody.
    """
    spans = [each for each in _WORD.finditer(line) if spelling(each[0])]
    typed = ["".join(folded(each[0]).replace("−", "-").split()) for each in spans]
    words = [spelling(each) for each in typed]
    notation = [_notation(each) for each in typed]
    exact_only = [each is not None for each in notation]
    signs = [at for at, each in enumerate(typed) if each[0] in "+-"]
    terms: list[Term] = []
    doubts: list[Doubt] = []
    at = 0
    while at < len(words) and len(doubts) < _MOST_DOUBTS:
        end = next((sign for sign in signs if sign > at), len(words))
        helps = typed[at].startswith("+")
        lexicon = vocabulary.people if helps else _expected(vocabulary, terms, bool(doubts), leader)
        keyword = _attack_word(typed[at], terms, vocabulary) if len(words) > 1 else None
        is_named = bool(terms) and terms[-1].role in (Role.ATTACK, Role.WITH) and not doubts
        match = lexicon.match(words[at:end], exact_only[at:end])
        if not (is_named and match.terms):
            match = _with_notation(match, keyword or notation[at], typed[at])
        if at == 0 and not signs:
            match = _with_actions(match, vocabulary.actions.match(words, exact_only), len(words))
        start, stop = spans[at].start(), spans[at + match.length - 1].end()
        pick = chosen.get("".join(words[at : at + match.length]))
        meanings = (pick,) if pick and pick in match.terms else vocabulary.likeliest(match.terms)
        if len(meanings) != 1:
            doubts.append(Doubt(line[start:stop], start, stop, meanings, _wanted(terms)))
        elif helps and meanings[0].role is Role.CHARACTER:
            terms.append(replace(meanings[0], role=Role.HELPER))
        else:
            terms.append(meanings[0])
        at += match.length
    return terms, doubts


def _expected(vocabulary: Vocabulary, terms: list[Term], in_doubt: bool, leader: str) -> Lexicon:
    """What the next word can name, going by those before it."""
    last = terms[-1].role if terms and not in_doubt else None
    if last is Role.WITH:
        return vocabulary.weapons_of(
            next((each.key for each in terms if each.role is Role.CHARACTER), leader)
        )
    if last in (Role.VERSUS, Role.ATTACK):
        return vocabulary.people if last is Role.VERSUS else vocabulary.targets
    roles = {each.role for each in terms}
    if Role.ATTACK in roles:
        return vocabulary.in_an_attack
    return vocabulary.after_a_name if Role.CHARACTER in roles else vocabulary.everything


def _wanted(terms: list[Term]) -> str:
    """What an attack's next word should have been, for a message."""
    if all(each.role is not Role.ATTACK for each in terms):
        return ""
    wanted = {Role.ATTACK: "a character or a vehicle", Role.WITH: "one of the attacker's weapons"}
    return wanted.get(terms[-1].role, "a range, die or modifier. A weapon follows the word “with”")


def _attack_word(word: str, terms: list[Term], vocabulary: Vocabulary) -> Term | None:
    if any(each.role is Role.ATTACK for each in terms):
        return Term(Role.WITH, "", word, "keyword") if word == "with" else None
    is_attack = word in ("attack", "attacks") and vocabulary.book.game.has_combat_rules
    return Term(Role.ATTACK, "", word, "keyword") if is_attack else None


def choose(line: str, doubt: Doubt, term: Term) -> tuple[str, str]:
    """The line with the choice spelled out, and the spelling to remember the choice by."""
    name = " ".join(re.sub(r"[=+,]", " ", term.name).split())
    sign = "+" if doubt.typed.startswith("+") and not name.startswith("+") else ""
    return f"{line[: doubt.start]}{sign}{name} {line[doubt.end :].lstrip()}", spelling(name)


def _notation(word: str) -> Term | None:
    if word in _KEYWORDS:
        return Term(_KEYWORDS[word], "", word, "keyword")
    if re.fullmatch(r"[+-]?[0-9]{1,9}", word):
        return Term(Role.NUMBER if word.isdigit() else Role.BONUS, word, word, "number")
    if symbols := _SYMBOLS.fullmatch(word):
        return Term(Role.CHANGE, Change[Symbol(symbols[2]).name], word, "symbols", int(symbols[1]))
    if len(word) <= _LONGEST_DICE and _DICE.fullmatch(word):
        return Term(Role.DICE, word, word, "dice")
    return None


def _with_notation(match: Match, notation: Term | None, typed: str) -> Match:
    if notation is None:
        return match
    is_sign = notation.role in (Role.BONUS, Role.VERSUS, Role.WITH)
    if match.length > 1 and match.fit is Fit.EXACT and not is_sign:
        return match
    # Several dice letters may as well begin a name; one letter, or a count, is plainly dice.
    wordlike = notation.role is Role.DICE and len(typed) > 1 and typed.lstrip("+").isalpha()
    if wordlike and match.length > 1 and match.fit is Fit.BEGINNING:
        return match
    namesake = match.whole and match.length == 1 and not is_sign
    rivals = match.fit <= Fit.BEGINNING if wordlike else namesake
    return Match((*(match.terms if rivals else ()), notation), 1, Fit.EXACT, whole=True)


def _with_actions(match: Match, action: Match, words: int) -> Match:
    """Weighs a menu action against the line's first match. An action must be the whole line."""
    if not action.terms or action.length < words:
        return match
    if match.length < words:
        return action if action.fit < Fit.TYPO or not match.terms or match.fit is Fit.TYPO else match
    mine, theirs = (match.fit, not match.whole), (action.fit, not action.whole)
    if mine == theirs:
        return replace(match, terms=match.terms + action.terms)
    return match if mine < theirs else action
