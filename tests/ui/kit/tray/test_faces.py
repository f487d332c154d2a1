import pytest
from PySide6.QtGui import QVector3D

from rimward.rules.rolling.dice import Die
from rimward.ui.kit.tray.faces import face_text, marks, plate
from rimward.ui.kit.tray.solids import solid


@pytest.mark.parametrize(
    ("sides", "vertices", "corners"), [(6, 8, 4), (8, 6, 3), (10, 12, 4), (12, 20, 5), (20, 12, 3)]
)
def test_all_faces_of_a_solid_are_alike(sides, vertices, corners):
    shape = solid(sides)
    assert (len(shape.facets), len(shape.vertices), len(shape.facets[0].corners)) == (
        sides,
        vertices,
        corners,
    )
    for facet in shape.facets:
        for corner in facet.corners:
            assert min(abs(corner - other) for other in shape.facets[0].corners) < 1e-4


@pytest.mark.parametrize("sides", [6, 8, 10, 12, 20])
def test_a_face_lies_flat_with_its_print_upright_and_not_mirrored(sides):
    for index, facet in enumerate(solid(sides).facets):
        attitude = solid(sides).lying_on_top(index, 0)
        for own, seen in ((facet.normal, (0, 0, 1)), (facet.right, (1, 0, 0)), (facet.down, (0, -1, 0))):
            assert attitude.rotatedVector(QVector3D(*own)).toTuple() == pytest.approx(seen, abs=1e-4)


@pytest.mark.parametrize("die", [die for die in Die if die.is_narrative])
def test_every_symbol_is_printed_within_its_face(die):
    for index, face in enumerate(die.faces):
        assert len(marks(die, index)) == len(face)
        for mark in marks(die, index):
            assert all(plate(len(die.faces)).contains(point) for point in mark.toFillPolygon())


@pytest.mark.parametrize("index", [5, 8])
def test_six_and_nine_are_underlined(qapp, index):
    # The digit's outside, its hole, and the line.
    assert len(marks(Die.D20, index)[0].toSubpathPolygons()) >= 3


@pytest.mark.parametrize(
    ("die", "index", "text"),
    [
        (Die.ABILITY, 3, "Ability: 2 Success"),
        (Die.DIFFICULTY, 7, "Difficulty: 1 Failure, 1 Threat"),
        (Die.BOOST, 0, "Boost: blank"),
        (Die.D20, 16, "d20: 17"),
        (Die.TENS, 0, "d100 tens: 00"),
    ],
)
def test_a_face_in_words(die, index, text):
    assert face_text(die, index) == text
