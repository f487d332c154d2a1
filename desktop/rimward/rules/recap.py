"""The story of a night in a few sentences, from the entries that the players saw."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from rimward.rules.checks.record import RollKind
from rimward.rules.log import EntryKind
from rimward.rules.nouns import in_words, so_many
from rimward.rules.players.log import PublicEntry
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.text import listed, ordinal, phrase

_MOST_NAMED = 8
# Nothing hangs on the symbols of these.
_LOOSE = (RollKind.FREE, RollKind.SESSION)


def recap(entries: Sequence[PublicEntry], came: Sequence[str], party: Collection[str]) -> str:
    """Paragraphs on who was there, what happened, how the dice fell and what it brought.

    `entries` are oldest first; `came` and `party` are names. A roll that was changed counts as it ended up.
    """
    changed = {each.parent_id for each in entries if each.roll and each.roll.amendment}
    facts = _without_taken_back(entries)
    entries = [replace(e, roll=None, milestones=()) if e.id in changed else e for e in entries]
    paragraphs = (
        [f"{listed(came)} came." if came else "", _met(facts)],
        list(_events(entries)),
        [*(_symbols(entries, party, symbol) for symbol in ("Triumph", "Despair")), *_harm(facts)],
        [
            _goods(facts, Happened.GAINED, "came away with"),
            _goods(facts, Happened.GAVE_UP, "parted with"),
            *(xp_words(each.number, each.name) for each in _all(facts, Happened.XP)),
        ],
    )
    return "\n\n".join(filter(None, (phrase(*each) for each in paragraphs)))


def xp_words(xp: int, reason: str) -> str:
    reason = " ".join(reason.split()).rstrip(".")
    return f"Each earned {xp:,} XP{f' ({reason})' if reason else ''}." if xp else ""


def with_xp(draft: str, xp_sentence: str) -> str:
    """A draft with the award that is still to be made."""
    return "\n\n".join(filter(None, [draft, xp_sentence]))


def _without_taken_back(entries: Sequence[PublicEntry]) -> list[Milestone]:
    """All milestones, less the harm from a roll whose result was taken back when a die was changed."""
    parents = {each.id: each.parent_id for each in entries}
    undone: set[tuple[str | None, str]] = set()
    for entry in entries:
        for fact in _all(entry.milestones, Happened.TAKEN_BACK):
            roll = entry.parent_id
            while roll := parents.get(roll or ""):
                undone.add((roll, fact.name))
    harm = (Happened.INJURED, Happened.WENT_DOWN)
    facts = ((each.parent_id, fact) for each in entries for fact in each.milestones)
    return [fact for roll, fact in facts if not (fact.what in harm and (roll, fact.name) in undone)]


def _all(facts: Sequence[Milestone], what: Happened) -> list[Milestone]:
    return [each for each in facts if each.what is what]


def _words(facts: Sequence[Milestone], what: Happened) -> list[str]:
    return list(dict.fromkeys(word for each in _all(facts, what) for word in each.words))


def _some(words: Sequence[str]) -> str:
    more = len(words) - _MOST_NAMED
    return listed([*words[:_MOST_NAMED], f"{in_words(more)} others"] if more > 1 else words)


def _met(facts: Sequence[Milestone]) -> str:
    met = _words(facts, Happened.MET)
    return f"They met {_some(met)}." if met else ""


def _events(entries: Sequence[PublicEntry]) -> Iterator[str]:
    """Fights, contests, chases, races and shared notes, in their order."""
    settled = {each.parent_id for each in entries if each.kind is EntryKind.CONTEST}
    begun: Milestone | None = None
    for entry in entries:
        for fact in entry.milestones:
            if fact.what is Happened.FIGHT_BEGUN:
                begun = fact
            elif fact.what is Happened.FIGHT_OVER:
                begun = None
                yield _fight(fact, entry.milestones)
            elif fact.what in (Happened.CAUGHT, Happened.ESCAPED):
                verb = "caught up with" if fact.what is Happened.CAUGHT else "got away from"
                yield f"{fact.name} {verb} {listed(fact.words)} in a chase."
        if entry.kind is EntryKind.CONTEST and entry.id not in settled:
            yield _contest(entry)
        yield _race(_all(entry.milestones, Happened.PLACED))
        note = entry.note.strip()
        yield note + "." * note[-1:].isalnum()
    if begun:
        yield f"{_fought(begun)}, and the fight is not over."


def _fought(fight: Milestone) -> str:
    foes = _some(fight.words) or "an unseen enemy"
    return f"In “{fight.name}” they fought {foes}" if fight.name else f"They fought {foes}"


def _fight(fight: Milestone, facts: Sequence[Milestone]) -> str:
    fell, left, stood = (
        _words(facts, each) for each in (Happened.FOES_FELL, Happened.FOES_LEFT, Happened.FOES_STOOD)
    )
    rounds = f"{in_words(fight.number)} round{'s' * (fight.number != 1)}" if fight.number else ""
    if _all(facts, Happened.PARTY_FELL):
        return f"{_fought(fight)}, and {phrase('were beaten', rounds and f'in {rounds}')}."
    if not stood and (fell or left):
        fled = f"; {_some(left)} got away" if left else ""
        return f"{_fought(fight)}, and {phrase('won', rounds and f'in {rounds}')}{fled}."
    fates = [f"{_some(who)} {fate}" for who, fate in ((fell, "fell"), (left, "got away")) if who]
    ending = f"{listed(fates)} before it broke off" if fates else "it broke off with no foe down"
    return f"{phrase(_fought(fight), rounds and f'for {rounds}')}; {ending}."


def _contest(entry: PublicEntry) -> str:
    attempts = entry.roll.attempts if entry.roll else ()
    skills = {each.skill for each in attempts}
    usual = f"a contest of {skills.pop()}" if len(skills) == 1 and all(skills) else "a contest"
    title = usual if entry.title == EntryKind.CONTEST.capitalize() else f"“{entry.title}”"
    if ruling := next(iter(_all(entry.milestones, Happened.DRAW_SETTLED)), None):
        return f"{ruling.name or 'Nobody'} won {title} after a draw."
    first = [each.name for each in attempts if each.place == 1]
    if len(first) == 1:
        return f"{first[0]} won {title} against {_some([e.name for e in attempts if e.place != 1])}."
    return f"{_some(first)} drew in {title}." if first else ""


def _race(places: Sequence[Milestone]) -> str:
    if not places:
        return ""
    won = listed([who for each in places if each.number == 1 for who in each.words]) or "Nobody"
    others = [
        f"{listed(each.words)} {f'came {ordinal(each.number)}' if each.number else 'did not finish'}"
        for each in places
        if each.number != 1
    ]
    return f"{won} won the race “{places[0].name}”{f'; {listed(others)}' if others else ''}."


def _symbols(entries: Sequence[PublicEntry], party: Collection[str], symbol: str) -> str:
    """Who rolled Triumphs, or Despairs, and on what. The party comes first."""
    rolled: dict[str, Counter[str]] = defaultdict(Counter)
    for roll in (each.roll for each in entries if each.roll and each.roll.kind not in _LOOSE):
        for each in roll.attempts:
            if each.name and (count := getattr(each.roll.tally, symbol.lower())):
                rolled[each.name][each.skill] += count
    said: list[str] = []
    for name in sorted(rolled, key=lambda each: each not in party)[:_MOST_NAMED]:
        count, skills = rolled[name].total(), listed([each for each in rolled[name] if each][:3])
        how_many = in_words(count) if said else f"rolled {so_many(count, symbol)}"
        said.append(phrase(name, how_many, skills and f"on {skills}"))
    return f"{'; '.join(said)}." if said else ""


def _harm(facts: Sequence[Milestone]) -> Iterator[str]:
    down = dict.fromkeys(each.name for each in _all(facts, Happened.WENT_DOWN))
    injuries: dict[str, list[str]] = defaultdict(list)
    for each in _all(facts, Happened.INJURED):
        injuries[each.name] += each.words
    for name, suffered in injuries.items():
        count = "a critical injury" if len(suffered) == 1 else f"{in_words(len(suffered))} critical injuries"
        fell = ", and went down" if name in down else ""
        yield f"{name} took {count} ({_some(list(dict.fromkeys(suffered)))}){fell}."
    if others := [each for each in down if each not in injuries]:
        yield f"{listed(others)} went down."


def _goods(facts: Sequence[Milestone], what: Happened, verb: str) -> str:
    counts: Counter[str] = Counter()
    for each in _all(facts, what):
        counts[each.name] += each.number
    credits = counts.pop("", 0)
    goods = [f"{credits:,} credit{'s' * (credits != 1)}"] if credits else []
    goods += [so_many(count, name) for name, count in counts.items()]
    return f"They {verb} {_some(goods)}." if goods else ""
