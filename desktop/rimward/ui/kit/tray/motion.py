"""How thrown dice move.

The result is known before the throw, so the throw is worked out backwards: the dice start at rest with the
right faces up, gather speed, rebound from the walls and each other, and leave for the hand. Played forwards,
that is a throw that cannot miss, with nothing to correct or swap at its end.
"""

import cmath
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from PySide6.QtGui import QQuaternion

from rimward.ui.kit.tray.places import to_pixels, to_place

DURATION = 1.4
_RATE = 30  # Steps a second; frames fall between them.
_ROCKING = 0.22  # Seconds for which a die rocks on its last face.
_LAST_SPEED = 2.6  # Radii a second. A die topples on to its last face; it does not creep there.
_FASTEST_TURN = 20  # Radians a second. Any faster, and the faces would strobe at 60 frames a second.
_TOUCH = 1.86  # Radii between two dice that collide: less than 2, as they are not balls.
_GRIP = 1.15  # Radians that a die turns for each radius that it rolls.
# Each hop after the first touch of the felt: its share of the rolling time, and its height in radii.
_HOPS = ((0.32, 1.0), (0.2, 0.4), (0.12, 0.13))


class Pose(NamedTuple):
    """Where a die is at one moment, how it is turned, and how high it is above the felt."""

    place: complex
    attitude: QQuaternion
    height: float = 0.0


@dataclass
class Track:
    """One die's way to its rest, last step first. Points and lengths are in radii."""

    rest: Pose
    size: complex
    touchdown: int
    stop: int
    speed: float
    heading: complex
    spin: float
    points: list[complex]
    attitudes: list[QQuaternion]

    def pose(self, seconds: float) -> Pose:
        back = self.stop - max(0.0, seconds) * _RATE
        if back <= 0:
            return self._rocking(-back / _RATE)
        step = min(int(back), self.stop - 1)
        share = back - step
        point = self.points[step] + (self.points[step + 1] - self.points[step]) * share
        attitude = QQuaternion.slerp(self.attitudes[step], self.attitudes[step + 1], share)
        return Pose(to_place(point, self.size), attitude, self._height(self.stop - back))

    def progress(self, step: float) -> float:
        return (step - self.touchdown) / (self.stop - self.touchdown)

    def _height(self, step: float) -> float:
        if step < self.touchdown:
            return 1.6 * (1 - (step / self.touchdown) ** 2)
        progress = self.progress(step)
        for length, height in _HOPS:
            if progress < length:
                return 4 * height * progress / length * (1 - progress / length)
            progress -= length
        return 0.0

    def _rocking(self, seconds: float) -> Pose:
        if seconds >= _ROCKING:
            return self.rest
        share = seconds / _ROCKING
        way = self.points[0] - self.points[1]
        tip = 0.16 * math.sin(2 * math.pi * share) * (1 - share) ** 1.5
        lean = cmath.rect(tip, cmath.phase(way))
        place = self.rest.place + to_place(lean * 0.5, self.size)
        return Pose(place, _rolled(lean, 0) * self.rest.attitude)


def plan(rests: Sequence[Pose], thrown: Collection[int], size: complex, rng: Random) -> dict[int, Track]:
    """A track for each thrown die, in a tray whose size is given in radii of a die."""
    # Backwards, the dice head for a hand below one of the near corners.
    to_hand = cmath.rect(1, math.pi / 2 + rng.choice((-1, 1)) * rng.uniform(0.7, 1.0))
    tracks = {position: _start(rests[position], size, to_hand, rng) for position in sorted(thrown)}
    points = [to_pixels(rest.place, size) for rest in rests]
    for step in range(round(DURATION * _RATE), 0, -1):
        moving = {i: track for i, track in tracks.items() if track.touchdown < step <= track.stop}
        if not moving:
            continue
        vigour = {i: 1 - track.progress(step) for i, track in moving.items()}
        for i, track in moving.items():
            speed = _LAST_SPEED + track.speed * vigour[i] ** 1.5
            points[i] += track.heading * speed / _RATE
        _collide(points, moving, [i for i in range(len(points)) if i in moving or _lies(tracks.get(i), step)])
        for i, track in moving.items():
            points[i], track.heading = _rebound(points[i], track.heading, size)
            _extend(track, points[i], vigour[i])
    for track in tracks.values():
        _fly_to_hand(track, to_hand, rng)
    return tracks


def _lies(track: Track | None, step: int) -> bool:
    return track is None or step > track.stop


def _start(rest: Pose, size: complex, to_hand: complex, rng: Random) -> Track:
    touchdown = round(rng.uniform(0.17, 0.3) * _RATE)
    stop = int((DURATION - _ROCKING - rng.uniform(0, 0.2)) * _RATE)
    seconds = (stop - touchdown) / _RATE
    length = min(14.0, max(6.0, 1.2 * min(size.real, size.imag))) * rng.uniform(0.9, 1.2)
    point = to_pixels(rest.place, size)

    def aim_score(heading: complex) -> float:
        """How well a die that sets off this way is heading for the hand after the walls have turned it."""
        end = point + heading * length
        across = math.floor((end.real - 1) / max(0.1, size.real - 2))
        along = math.floor((end.imag - 1) / max(0.1, size.imag - 2))
        turned = complex(heading.real * (-1) ** across, heading.imag * (-1) ** along)
        return (turned / to_hand).real + 0.2 * bool(across or along)

    aim = to_hand * cmath.rect(1, rng.uniform(-0.35, 0.35))
    heading = max((aim, -aim, aim.conjugate(), -aim.conjugate()), key=aim_score)
    speed = 2.5 * (length / seconds - _LAST_SPEED)
    return Track(rest, size, touchdown, stop, speed, heading, rng.uniform(-7, 7), [point], [rest.attitude])


def _collide(points: list[complex], moving: dict[int, Track], on_felt: list[int]) -> None:
    # Sorted from left to right, each die need only be tried against the next few.
    on_felt.sort(key=lambda i: points[i].real)
    for rank, one in enumerate(on_felt, 1):
        for other in on_felt[rank:]:
            gap = points[other] - points[one]
            if gap.real > _TOUCH:
                break
            if abs(gap) < _TOUCH:
                away = cmath.rect(1, cmath.phase(gap))
                movers = [(i, way) for i, way in ((one, -away), (other, away)) if i in moving]
                for i, way in movers:
                    points[i] += way * (_TOUCH - abs(gap)) / len(movers)
                    moving[i].heading -= 2 * min(0.0, (moving[i].heading / way).real) * way


def _rebound(point: complex, heading: complex, size: complex) -> tuple[complex, complex]:
    if 1 <= point.real <= size.real - 1 and 1 <= point.imag <= size.imag - 1:
        return point, heading
    x, y = min(max(point.real, 1), size.real - 1), min(max(point.imag, 1), size.imag - 1)
    across = heading.real if x == point.real else math.copysign(heading.real, x - point.real)
    along = heading.imag if y == point.imag else math.copysign(heading.imag, y - point.imag)
    return complex(x, y), complex(across, along)


def _rolled(way: complex, twist: float) -> QQuaternion:
    """The turn of a die that rolls so many radians across the screen while it twists about the upright."""
    angle = math.degrees(min(_FASTEST_TURN / _RATE, math.hypot(way.real, way.imag, twist)))
    return QQuaternion.fromAxisAndAngle(way.imag, way.real, twist, angle)


def _extend(track: Track, point: complex, vigour: float) -> None:
    turn = _rolled((point - track.points[-1]) * _GRIP, track.spin * vigour / _RATE)
    track.points.append(point)
    track.attitudes.append(turn * track.attitudes[-1])


def _fly_to_hand(track: Track, to_hand: complex, rng: Random) -> None:
    start = track.points[-1]
    clear = 1.55  # A die in the air looks larger, and must still begin out of sight.
    side = start.real if to_hand.real < 0 else track.size.real - start.real
    bottom = track.size.imag - start.imag
    length = min((side + clear) / abs(to_hand.real), (bottom + clear) / to_hand.imag) + rng.uniform(0, 0.25)
    stride = length / track.touchdown
    turn = _rolled(to_hand * 0.35, track.spin / _RATE)
    for step in range(1, track.touchdown + 1):
        track.points.append(start + to_hand * stride * step)
        track.attitudes.append(turn * track.attitudes[-1])
