"""The six shapes of dice. Space has x to the right, y away from the viewer and z up from the felt."""

import math
from functools import cache, cached_property
from itertools import product
from typing import TypeAlias

from PySide6.QtGui import QQuaternion, QVector3D

from rimward.frozen import frozen

Vector: TypeAlias = tuple[float, float, float]

_GOLDEN = (1 + math.sqrt(5)) / 2
# How far the corners reach, so that the shapes look like one set. At rest, none looks wider than 1.
_REACH = {4: 1.05, 6: 0.96, 8: 1.06, 10: 1.0, 12: 0.95, 20: 1.0}
_dot = QVector3D.dotProduct


@frozen
class Facet:
    """One flat side. Its corners are measured from its centre along `right` and `down`, as print is."""

    normal: Vector
    centre: Vector
    right: Vector
    down: Vector
    corners: tuple[complex, ...]


@frozen
class Solid:
    vertices: tuple[Vector, ...]
    facets: tuple[Facet, ...]

    @cached_property
    def normals(self) -> list[Vector]:
        return [facet.normal for facet in self.facets]

    def lying_on_top(self, face: int, turn: float) -> QQuaternion:
        """The attitude in which this face is up, with its print `turn` degrees from upright."""
        facet = self.facets[face]
        frame = QQuaternion.fromAxes(
            QVector3D(*facet.right), -QVector3D(*facet.down), QVector3D(*facet.normal)
        )
        return QQuaternion.fromAxisAndAngle(0, 0, 1, turn) * frame.conjugated()

    def top_face(self, attitude: QQuaternion) -> int:
        heights = [attitude.rotatedVector(QVector3D(*facet.normal)).z() for facet in self.facets]
        return heights.index(max(heights))


@cache
def solid(sides: int) -> Solid:
    corners, normals = _corners_and_normals(sides)
    scale = _REACH[sides] / max(corner.length() for corner in corners)
    corners = [corner * scale for corner in corners]
    # As on real dice, the first face lies opposite the last, the second opposite the last but one.
    half = [normal.normalized() for normal in normals if _dot(normal, QVector3D(0.01, 0.1, 1)) > 0]
    ordered = half + [-normal for normal in reversed(half)]
    if sides == 4:  # No face of a d4 has an opposite.
        ordered = [normal.normalized() for normal in normals]
    return Solid(tuple(map(_plain, corners)), tuple(_facet(normal, corners) for normal in ordered))


def _plain(vector: QVector3D) -> Vector:
    return vector.x(), vector.y(), vector.z()


def _cycled(x: float, y: float, z: float) -> list[QVector3D]:
    """The point with every choice of signs, and its coordinates in every cyclic order."""
    signed = product((x, -x), (y, -y), (z, -z))
    points = {point[shift:] + point[:shift] for point in signed for shift in range(3)}
    return [QVector3D(*point) for point in sorted(points)]


def _corners_and_normals(sides: int) -> tuple[list[QVector3D], list[QVector3D]]:
    if sides == 10:
        return _trapezohedron()
    # The corners of each regular solid point through the faces of its dual.
    cube, octahedron, icosahedron = _cycled(1, 1, 1), _cycled(0, 0, 1), _cycled(0, 1, _GOLDEN)
    dodecahedron = cube + _cycled(0, _GOLDEN, 1 / _GOLDEN)
    tetrahedron = [corner for corner in cube if corner.x() * corner.y() * corner.z() > 0]
    return {
        4: (tetrahedron, [-corner for corner in tetrahedron]),
        6: (cube, octahedron),
        8: (octahedron, cube),
        12: (dodecahedron, icosahedron),
        20: (icosahedron, dodecahedron),
    }[sides]


def _trapezohedron() -> tuple[list[QVector3D], list[QVector3D]]:
    step = math.pi / 5
    zigzag = (1 - math.cos(step)) / (1 + math.cos(step))  # The one height at which the kites are flat.
    belt = [QVector3D(math.cos(i * step), math.sin(i * step), zigzag * (-1) ** i) for i in range(10)]
    tip = QVector3D(0, 0, 1)
    upper = [QVector3D.normal(tip, belt[i - 2], belt[i]) for i in range(0, 10, 2)]
    return [*belt, tip, -tip], upper + [-normal for normal in upper]


def _facet(normal: QVector3D, vertices: list[QVector3D]) -> Facet:
    height = max(_dot(vertex, normal) for vertex in vertices)
    own = [vertex for vertex in vertices if _dot(vertex, normal) > height - 1e-4]
    centre = sum(own, QVector3D()) * (1 / len(own))
    spokes = sorted((vertex - centre for vertex in own), key=lambda spoke: -spoke.length())
    up = spokes[0]
    if len(vertices) == 8:  # Print on a cube stands on an edge; elsewhere it points at a corner.
        up = up + next(spoke for spoke in spokes if abs(_dot(spoke, up)) < 1e-4)
    down = -up.normalized()
    right = QVector3D.crossProduct(normal, down)
    corners = [complex(_dot(spoke, right), _dot(spoke, down)) for spoke in spokes]
    corners.sort(key=lambda corner: math.atan2(corner.imag, corner.real))
    return Facet(_plain(normal), _plain(centre), _plain(right), _plain(down), tuple(corners))
