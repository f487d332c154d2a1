"""The order of a fight: slots, who has claimed them, and whose turn it is.

Who can still act is passed in as `able`, each id with whether it is on the PCs' side. So the order needs no
telling when somebody falls, is healed, leaves or is deleted.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rimward.errors import Refusal
from rimward.frozen import frozen

Able = Mapping[str, bool]


@frozen
class Slot:
    """A place in the turn order.

    Anybody on its side may claim it, unless it has an `owner`, as in the d20 game.
    """

    is_pc: bool
    score: tuple[int, ...]
    owner: str | None = None
    claimant: str | None = None

    @property
    def rank(self) -> tuple[tuple[int, ...], bool]:
        return self.score, self.is_pc

    def admits(self, who: str, is_pc: bool) -> bool:
        return self.owner == who if self.owner else self.is_pc == is_pc


@frozen
class Turns:
    """The turn order, and how far it has got.

    Round 0 is before initiative. `current` counts slots from 0. The `slowed` go last on their side.
    """

    slots: tuple[Slot, ...] = ()
    round: int = 0
    current: int = 0
    slowed: tuple[str, ...] = ()

    @property
    def acting(self) -> str | None:
        return self.slots[self.current].claimant if self.slots else None

    @property
    def acted(self) -> frozenset[str]:
        """Those who have claimed a slot this round, other than the current one."""
        return frozenset(each.claimant for each in self.slots if each.claimant) - {self.acting or ""}

    def unused(self, able: Able) -> frozenset[int]:
        """The places of the slots that nobody is left to take.

        A side has as many open slots as members yet to act; those left over are its last.
        """
        claimants = {each.claimant for each in self.slots}
        waiting = {who: is_pc for who, is_pc in able.items() if who not in claimants}
        unused = set()
        for at, slot in enumerate(self.slots):
            if not slot.claimant:
                if taker := next((who for who, is_pc in waiting.items() if slot.admits(who, is_pc)), None):
                    del waiting[taker]
                else:
                    unused.add(at)
        return frozenset(unused)

    def candidates(self, able: Able) -> tuple[str, ...]:
        """Who may have the current slot, its claimant included."""
        if not self.slots:
            return ()
        slot, acted = self.slots[self.current], self.acted
        ready = tuple(who for who, is_pc in able.items() if slot.admits(who, is_pc) and who not in acted)
        return tuple(who for who in ready if who not in self.slowed) or ready

    def claimed(self, who: str | None) -> "Turns":
        slots = list(self.slots)
        slots[self.current] = replace(slots[self.current], claimant=who)
        return replace(self, slots=tuple(slots))

    def moved_on(self, able: Able) -> "Turns":
        """Moves to the next turn, or into the next round.

        A slot that nobody claimed counts as spent, unless it has come down to one who can take it.
        """
        candidates = self.candidates(able)
        if not self.acting and len(candidates) == 1 and self.current not in self.unused(able):
            return self.claimed(candidates[0])
        if later := self._first_usable(self.current + 1, able):
            return later
        fresh = self.next_round(able)
        if len(fresh.unused(able)) == len(fresh.slots):
            raise Refusal("Nobody in the turn order can act.")
        return fresh

    def next_round(self, able: Able) -> "Turns":
        slots = tuple(replace(each, claimant=None) for each in self.slots)
        fresh = replace(self, slots=slots, round=self.round + 1, current=0)
        return fresh._first_usable(0, able) or fresh

    def _first_usable(self, start: int, able: Able) -> "Turns | None":
        """Moves to the first usable slot from `start`, if any, and claims it if only one can have it."""
        unused = self.unused(able)
        for at in range(start, len(self.slots)):
            if at not in unused and not self.slots[at].claimant:
                turns = replace(self, current=at)
                only, *others = turns.candidates(able)
                return turns if others else turns.claimed(only)
        return None

    def joined(self, rolled: Sequence[tuple[str, Slot]], able: Able) -> "Turns":
        """Adds a slot for each who rolled. A latecomer whose slot has gone by acts in the next round."""
        if not self.slots:
            first = Turns(tuple(sorted((slot for _, slot in rolled), key=lambda s: s.rank, reverse=True)), 1)
            return first._first_usable(0, able) or first
        slots, current = list(self.slots), self.current
        for who, slot in rolled:
            at = next((at for at, each in enumerate(slots) if each.rank < slot.rank), len(slots))
            gone_by = at <= current
            slots.insert(at, replace(slot, claimant=who) if gone_by else slot)
            current += gone_by
        return replace(self, slots=tuple(slots), current=current)

    def rescored(self, old: Slot, new: Slot, able: Able) -> "Turns":
        """Moves a slot to its new score, after a die was changed.

        Slots that were rolled alike are alike, so the last of them moves.
        """
        alike = [at for at, each in enumerate(self.slots) if replace(each, claimant=None) == old]
        if not alike or old == new:
            return self
        at, slots = alike[-1], list(self.slots)
        others = slots[:at] + slots[at + 1 :]
        to = next((to for to, each in enumerate(others) if each.rank < new.rank), len(others))
        slots[at] = replace(slots[at], score=new.score)
        return replace(self, slots=tuple(slots)).reordered(at, to, able)

    def reordered(self, at: int, to: int, able: Able) -> "Turns":
        """Moves a slot from the place `at` to the place `to`.

        It keeps its claim, and a turn in progress stays with whoever is taking it.
        """
        if not (0 <= at < len(self.slots) and 0 <= to < len(self.slots)):
            raise Refusal("There is no such place in the turn order.")
        places = list(range(len(self.slots)))
        places.insert(to, places.pop(at))
        slots = tuple(self.slots[each] for each in places)
        if self.acting and (self.current or not places[0]):
            return replace(self, slots=slots, current=places.index(self.current))
        # Nobody has begun this turn, or the round has only just begun: what is now in this place goes next.
        turns = replace(self, slots=slots)
        if not self.current and places[0]:
            turns = replace(turns, current=places.index(0)).claimed(None)
        return turns._first_usable(self.current, able) or turns
