"""The dice in a tray: what was thrown, where it lies, and its pose at any moment."""

from collections.abc import Collection, Sequence
from random import Random

from rimward.rules.rolling.dice import Die
from rimward.ui.kit.tray import motion
from rimward.ui.kit.tray.cancelling import cancelled_marks
from rimward.ui.kit.tray.motion import Pose
from rimward.ui.kit.tray.places import free_place, is_cramped, radius_for, scatter, to_pixels
from rimward.ui.kit.tray.solids import solid


class Scene:
    def __init__(self, dice: Sequence[tuple[Die, int]], fixed: str, size: complex, rng: Random) -> None:
        self.dice = list(dice)
        self.size = size
        self.cancelled = cancelled_marks([die.faces[face] for die, face in dice], fixed)
        self.tracks: dict[int, motion.Track] = {}
        self._rng = rng
        self._rests = []
        for (die, face), place in zip(dice, scatter(len(dice), size, rng), strict=True):
            # Never quite square to the viewer, which would hide a cube's third face.
            turn = rng.choice((-1, 1)) * rng.uniform(6, 18)
            self._rests.append(Pose(place, solid(len(die.faces)).lying_on_top(face, turn)))
        self.radius = 0.0
        self._fit(0)

    def keep_still(self, earlier: "Scene", thrown: Collection[int]) -> None:
        """Leave the dice that are not thrown as they lay in the earlier scene, if they were there."""
        still = [position for position in range(len(self.dice)) if position not in thrown]
        rerolled = len(earlier.dice) == len(self.dice)
        before = still if rerolled else range(len(earlier.dice))
        if not still or [self.dice[i] for i in still] != [earlier.dice[i] for i in before]:
            return
        for position, source in zip(still, before, strict=True):
            self._rests[position] = earlier._rests[source]
        taken = [self._rests[position].place for position in still]
        for position in thrown:
            taken.append(earlier._rests[position].place if rerolled else free_place(taken, self.size))
            self._rests[position] = self._rests[position]._replace(place=taken[-1])
        self._fit(0.55)

    def set_moving(self, thrown: Collection[int]) -> None:
        self.tracks = motion.plan(self._rests, thrown, self.size / self.radius, self._rng) if thrown else {}

    def resize(self, size: complex) -> None:
        if size != self.size:
            self.size = size
            self._fit(0.8)

    def _fit(self, share: float) -> None:
        """Size the dice to their places, and scatter them anew if they get under this share of their due."""
        if not self.dice:
            return
        places = [rest.place for rest in self._rests]
        moved = share > 0 and is_cramped(places, self.size, share)
        if moved:
            places = scatter(len(places), self.size, self._rng)
            self._rests = [Pose(new, rest.attitude) for new, rest in zip(places, self._rests, strict=True)]
        self.radius = radius_for(places, self.size)
        if moved:
            self.set_moving(list(self.tracks))

    def poses(self, seconds: float) -> list[Pose]:
        tracks = self.tracks
        return [tracks[i].pose(seconds) if i in tracks else rest for i, rest in enumerate(self._rests)]

    def resting_point(self, position: int) -> complex:
        return to_pixels(self._rests[position].place, self.size)

    def die_at(self, point: complex) -> int | None:
        near = (i for i in range(len(self.dice)) if abs(self.resting_point(i) - point) <= self.radius)
        return next(near, None)
