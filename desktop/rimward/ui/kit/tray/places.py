"""Where the dice come to rest, and how large they are.

Points and sizes are complex numbers. A place is a share of the tray's width and height, to outlast a resize.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random

# In radii of a die: the least room between two centres, and between a centre and a wall.
_APART = 2.06
_FROM_WALL = 1.08


def to_pixels(place: complex, size: complex) -> complex:
    return complex(place.real * size.real, place.imag * size.imag)


def to_place(point: complex, size: complex) -> complex:
    return complex(point.real / size.real, point.imag / size.imag)


def _grid(count: int, size: complex) -> tuple[float, int]:
    """The largest radius at which so many dice lie comfortably, and the rows that it takes."""
    short = min(size.real, size.imag)
    # A small tray spends its room on legible dice, and a large one on felt for them to roll over.
    ease = min(1.0, max(0.0, (short - 70) / 200))
    cell, margin, largest = 2.12 + 0.33 * ease, 0.2 + 0.7 * ease, short * (0.42 - 0.12 * ease)

    def radius(rows: int) -> float:
        columns = math.ceil(count / rows)
        return min(largest, size.real / (columns * cell + margin), size.imag / (rows * cell + margin))

    rows = max(range(1, count + 1), key=radius)
    return radius(rows), rows


def scatter(count: int, size: complex, rng: Random) -> list[complex]:
    """Resting places for so many dice.

    They are in reading order, so that a pool reads as it was built, but loose enough to look thrown.
    """
    if not count:
        return []
    radius, rows = _grid(count, size)
    across = min(3.1 * radius, (size.real - 0.2 * radius) / math.ceil(count / rows))
    along = min(3.1 * radius, (size.imag - 0.2 * radius) / rows)
    across, along = (pitch - 0.25 * (pitch - _APART * radius) for pitch in (across, along))
    play = complex(across - _APART * radius, along - _APART * radius) / 2
    places = []
    for row in range(rows):
        length = count // rows + (row < count % rows)
        for column in range(length):
            cell = complex((column - (length - 1) / 2) * across, (row - (rows - 1) / 2) * along)
            nudge = complex(rng.uniform(-1, 1), rng.uniform(0.2, 1) * (-1) ** column)
            places.append(to_place(size / 2 + cell + to_pixels(nudge, play), size))
    return places


def _wall_room(point: complex, size: complex) -> float:
    return min(point.real, point.imag, size.real - point.real, size.imag - point.imag) / _FROM_WALL


def radius_for(places: Sequence[complex], size: complex) -> float:
    """The radius at which dice in these places are apart and inside the tray."""
    points = [to_pixels(place, size) for place in places]
    gaps = (abs(one - other) / _APART for one, other in combinations(points, 2))
    return min(_grid(len(places), size)[0], *gaps, *(_wall_room(point, size) for point in points))


def is_cramped(places: Sequence[complex], size: complex, share: float) -> bool:
    """Whether these places hold the dice to less than that share of the size that they could have."""
    return radius_for(places, size) < share * _grid(len(places), size)[0]


def free_place(taken: Sequence[complex], size: complex) -> complex:
    """The place nearest the middle that has room for one more die, or else the roomiest."""
    wanted = _grid(len(taken) + 1, size)[0] * 1.05
    points = [to_pixels(place, size) for place in taken]

    def merit(place: complex) -> tuple[float, float]:
        point = to_pixels(place, size)
        room = min(wanted, _wall_room(point, size), *[abs(point - other) / _APART for other in points])
        return room, -abs(point - size / 2)

    return max((complex(x / 32, y / 16) for x in range(1, 32) for y in range(1, 16)), key=merit)
