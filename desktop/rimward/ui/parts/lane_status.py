"""A lane's state as runs, packed into the lines that it has room for."""

from collections.abc import Sequence

from rimward.rules.players.race import PublicLane
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, pool_runs, quiet, typeset

_SIZE, _PLAYER_SHOWN = 11, 20
_DOT = quiet("·", _SIZE)
Fact = tuple[Run, ...]


def harm_facts(lane: PublicLane) -> list[Fact]:
    return [
        (Words(f"{name} {harm}/{most}", "bad" if harm else "quiet", size=_SIZE),)
        for name, harm, most in lane.harm
    ]


def mark_facts(lane: PublicLane) -> list[Fact]:
    return [
        (
            Words(each.words, "accent_text", size=_SIZE),
            *(pool_runs(each.dice, _SIZE + 1) if each.dice else ()),
        )
        for each in lane.marks
    ]


def note_facts(lane: PublicLane) -> list[Fact]:
    return [(Words(each, "accent_text", size=_SIZE),) for each in lane.notes]


def player_facts(lane: PublicLane) -> list[Fact]:
    return [(Words(shortened(lane.player, _PLAYER_SHOWN), size=_SIZE),)] if lane.player else []


def brief_facts(lane: PublicLane) -> list[Fact]:
    """The facts for one short line, the weightiest first. An unharmed hull is told only if little else is."""
    effects = [*note_facts(lane), *mark_facts(lane)]
    harm = zip(harm_facts(lane), lane.harm, strict=True)
    return [*(fact for fact, (_, taken, _) in harm if taken or len(effects) < 2), *effects]


def packed(facts: Sequence[Fact], width: int, height: int) -> tuple[Run, ...]:
    """As many whole facts as fit in a box, and then a count of the others. The first is always there."""
    for shown in range(len(facts), 0, -1):
        more = [(quiet(f"+{len(facts) - shown} more", _SIZE),)] if shown < len(facts) else []
        runs = _in_lines([*facts[:shown], *more], width)
        if typeset(runs, width).size.height() <= height:
            return runs
    return tuple(run for fact in facts[:1] for run in fact)


def _in_lines(facts: Sequence[Fact], width: int) -> tuple[Run, ...]:
    done: Fact = ()
    line = facts[0]
    for fact in facts[1:]:
        if typeset(longer := (*line, _DOT, *fact)).size.width() <= width:
            line = longer
        else:
            done, line = (*done, *line, BREAK), fact
    return (*done, *line)
