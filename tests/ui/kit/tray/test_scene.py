import math
from itertools import combinations, pairwise
from random import Random

import pytest
from PySide6.QtGui import QQuaternion

from rimward.rules.rolling.dice import Die
from rimward.ui.kit.tray.motion import DURATION
from rimward.ui.kit.tray.places import to_pixels
from rimward.ui.kit.tray.scene import Scene

SIZES = [150 + 70j, 120 + 400j, 314 + 340j, 808 + 295j, 3840 + 2160j]


def thrown(count, size, seed=0):
    rng = Random(seed)
    dice = [(die, rng.randrange(len(die.faces))) for die in rng.choices(list(Die), k=count)]
    scene = Scene(dice, "", size, rng)
    scene.set_moving(range(count))
    return scene


def points(scene, seconds):
    """The centres of the dice, in radii."""
    return [to_pixels(pose.place, scene.size) / scene.radius for pose in scene.poses(seconds)]


def from_wall(scene, point):
    far = scene.size / scene.radius - point
    return min(point.real, point.imag, far.real, far.imag)


def assert_apart_and_inside(scene):
    centres = points(scene, DURATION)
    assert all(abs(one - other) > 2 for one, other in combinations(centres, 2))
    assert all(from_wall(scene, centre) > 1 for centre in centres)


@pytest.mark.parametrize("size", SIZES)
def test_any_number_of_dice_rest_apart_inside_and_as_large_as_the_room_allows(size):
    for count in range(1, 63):
        scene = Scene([(Die.D6, 0)] * count, "", size, Random(count))
        assert_apart_and_inside(scene)
        assert scene.radius > 0.2 * min(size.real, size.imag, math.sqrt(size.real * size.imag / count))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [1, 7, 62])
def test_dice_move_and_turn_without_a_jump(count, size):
    scene = thrown(count, size)
    moments = [frame / 120 for frame in range(round(DURATION * 120) + 2)]
    for before, after in pairwise([scene.poses(moment) for moment in moments]):
        for one, other in zip(before, after, strict=True):
            assert abs(to_pixels(other.place - one.place, size)) < 0.05 * abs(size) + 0.2 * scene.radius
            assert abs(other.height - one.height) < 0.2
            assert abs(QQuaternion.dotProduct(one.attitude, other.attitude)) > math.cos(math.radians(12) / 2)


@pytest.mark.parametrize("seed", range(10))
def test_dice_come_from_outside_then_keep_within_the_walls_and_out_of_each_other(seed):
    scene = thrown(12, 808 + 295j, seed)
    assert all(from_wall(scene, centre) < -1 for centre in points(scene, 0))
    for frame in range(20, 85):
        centres = points(scene, frame / 60)
        assert all(from_wall(scene, centre) > 0.99 for centre in centres)
        assert all(abs(one - other) > 1.4 for one, other in combinations(centres, 2))


@pytest.mark.parametrize("size", SIZES)
def test_dice_still_rest_apart_and_inside_after_a_resize(size):
    for first in SIZES:
        scene = thrown(9, first)
        scene.resize(size)
        assert_apart_and_inside(scene)
        assert scene.radius >= 0.8 * thrown(9, size).radius


@pytest.mark.parametrize("size", SIZES)
def test_forgotten_dice_find_room(size):
    scene = thrown(1, size)
    for count in range(1, 14):
        earlier, scene = scene, Scene([*scene.dice, (Die.BOOST, 2)], "", size, Random(count))
        scene.keep_still(earlier, [count])
        scene.set_moving([count])
        assert_apart_and_inside(scene)
