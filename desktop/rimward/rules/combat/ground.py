"""The ground of a fight: a row of spots, a manoeuvre apart, and who stands where."""

from dataclasses import field, replace

from rimward.frozen import frozen
from rimward.rules.combat.ranges import Range
from rimward.rules.limits import number
from rimward.rules.text import within

SPOTS = 9
USUAL_SPOT = 3
# In a prepared encounter, where the PCs will start.
PARTY = "party"
CONCEALMENTS = ("Clear", "Mist", "Dusk", "Night")
_BY_STEPS = (Range.SHORT, Range.MEDIUM, Range.MEDIUM, Range.LONG, Range.LONG)


def band(steps: int, *, for_vehicles: bool = False) -> Range:
    """The range to one who is so many spots away. For vehicles, each spot is a band further than close."""
    if for_vehicles:
        return Range.ENGAGED.moved(steps)
    return _BY_STEPS[steps] if steps < len(_BY_STEPS) else Range.EXTREME


@frozen
class Place:
    """A spot. Those on it who share a `melee` other than 0 are engaged."""

    spot: int = number(USUAL_SPOT, 0, SPOTS - 1)
    melee: int = number(0, 0, 99_999)


@frozen
class Pair:
    """A range that the GM has set for two, which holds until either moves."""

    one: str
    other: str
    range: Range

    def partner_of(self, who: str) -> str | None:
        return {self.one: self.other, self.other: self.one}.get(who)


@frozen
class Ground:
    """Whoever has no place is on the usual spot. Until somebody has one, only the `pairs` give a range."""

    names: tuple[str, ...] = ("",) * SPOTS
    places: dict[str, Place] = field(default_factory=dict)
    pairs: tuple[Pair, ...] = ()
    concealment: int = number(0, 0, len(CONCEALMENTS) - 1)
    # The spots that are difficult terrain.
    difficult: tuple[int, ...] = ()

    def place(self, who: str) -> Place:
        return self.places.get(who, Place())

    def steps(self, one: str, other: str) -> int:
        return abs(self.place(one).spot - self.place(other).spot)

    def set_for(self, one: str, other: str) -> Range | None:
        return next((each.range for each in self.pairs if each.partner_of(one) == other), None)

    def between(self, one: str, other: str, *, for_vehicles: bool = False) -> Range | None:
        if (chosen := self.set_for(one, other)) or not self.places:
            return chosen
        if self.place(one).melee and self.place(one) == self.place(other):
            return Range.ENGAGED
        return band(self.steps(one, other), for_vehicles=for_vehicles)

    def engaged_with(self, who: str) -> list[str]:
        known = dict.fromkeys([*self.places, *(each.partner_of(who) or who for each in self.pairs)])
        return [each for each in known if each != who and self.between(who, each) is Range.ENGAGED]

    def moved(self, who: str, spot: int) -> "Ground":
        """Puts somebody on a spot, engaged with nobody."""
        return self._placed(who, Place(within(spot, 0, SPOTS - 1, "A spot")))

    def engaging(self, who: str, other: str) -> "Ground":
        """Puts somebody beside another, in any melee that the other is in."""
        there = self.place(other)
        melee = there.melee or max((each.melee for each in self.places.values()), default=0) + 1
        there = replace(there, melee=melee)
        return replace(self, places=self.places | {other: there})._placed(who, there)

    def _placed(self, who: str, place: Place) -> "Ground":
        places = self.places | {who: place}
        melees = [each.melee for each in places.values()]
        return replace(
            self,
            places={key: e if melees.count(e.melee) > 1 else Place(e.spot) for key, e in places.items()},
            pairs=tuple(each for each in self.pairs if not each.partner_of(who)),
        )

    def with_range(self, one: str, other: str, chosen: Range, *, for_vehicles: bool = False) -> "Ground":
        rest = replace(self, pairs=tuple(each for each in self.pairs if each.partner_of(one) != other))
        if for_vehicles and chosen is Range.ENGAGED and not self.places:
            # Close is one spot, where all are still. As a pair it would pass for a melee.
            return replace(rest, places={one: self.place(one)})
        if rest.between(one, other, for_vehicles=for_vehicles) is chosen:
            return rest
        return replace(rest, pairs=(*rest.pairs, Pair(one, other, chosen)))

    def named(self, spot: int, name: str) -> "Ground":
        return replace(self, names=tuple(name if at == spot else each for at, each in enumerate(self.names)))

    def about(self, spot: int) -> str:
        """A spot's name, and its terrain if that is difficult."""
        name = self.names[spot]
        return name if spot not in self.difficult else f"{name} (difficult)" if name else "Difficult terrain"

    def marked(self, spot: int, *, is_difficult: bool) -> "Ground":
        spots = {*self.difficult, spot} if is_difficult else set(self.difficult) - {spot}
        return replace(self, difficult=tuple(sorted(spots)))

    def with_the_party(self, pcs: list[str]) -> "Ground":
        """Has each PC start where the party was prepared to."""
        places = {who: each for who, each in self.places.items() if who != PARTY}
        return replace(
            self, places=places | dict.fromkeys(pcs if PARTY in self.places else (), self.place(PARTY))
        )
