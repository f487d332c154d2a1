"""Which of the symbols on the felt are cancelled."""

from collections.abc import Sequence

from rimward.rules.rolling.dice import Face, Symbol

# Each side of an opposed pair: the symbol that fades, and those that count with it but never fade.
_SUCCESSES = (Symbol.SUCCESS, Symbol.TRIUMPH)
_FAILURES = (Symbol.FAILURE, Symbol.DESPAIR)
_OPPOSED = ((_SUCCESSES, _FAILURES), ((Symbol.ADVANTAGE,), (Symbol.THREAT,)))


def cancelled_marks(faces: Sequence[Face], fixed: str = "") -> list[frozenset[int]]:
    """For each face, the indexes of its symbols that fade: ["sa", "f"] gives [{0}, {0}].

    Fixed symbols are used up first, so that what stays bright is as near the net result as it can be.
    """
    letters = [face if isinstance(face, str) else "" for face in faces]
    everything = fixed + "".join(letters)
    owed: dict[str, int] = {}
    for sides in _OPPOSED:
        pairs = min(sum(map(everything.count, side)) for side in sides)
        owed |= {side[0]: pairs - fixed.count(side[0]) for side in sides}
    cancelled = []
    for face in letters:
        marks = set()
        for index, letter in enumerate(face):
            if owed.get(letter, 0) > 0:
                owed[letter] -= 1
                marks.add(index)
        cancelled.append(frozenset(marks))
    return cancelled
