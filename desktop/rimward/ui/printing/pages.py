"""Pouring strips into columns and pages."""

from collections import deque
from collections.abc import Iterator, Sequence

from rimward.ui.printing.strips import Placed, Strip, height_of, piled

GUTTER = 16
_STEP = 4


class Pages:
    """A run of pages with the same `title` at the foot. The size is that inside the margins."""

    def __init__(self, title: str, width: float, height: float) -> None:
        self.title, self.width, self.height = title, width, height
        self.half = (width - GUTTER) / 2
        self.pages: list[list[Placed]] = [[]]
        self._y = 0.0

    @property
    def room(self) -> float:
        return self.height - self._y

    def new_page(self) -> None:
        if self.pages[-1]:
            self.pages.append([])
            self._y = 0

    def add(self, strips: Sequence[Strip], columns: int = 1, *, balanced: bool = True) -> None:
        """Pours strips into columns below what is there, starting pages as needed.

        Two columns are each `half` wide, and end level with each other if `balanced`.
        """
        waiting = deque(self._blocks(strips))
        while waiting:
            filled = _fill(waiting, columns, self.room)
            if balanced and sum(map(len, filled)) == len(waiting):
                filled = _balance(waiting, columns, self.room)
            heights = [0.0]
            for place, blocks in enumerate(filled):
                column = [strip for block in blocks for strip in block]
                if column and (heading := column[0].resumed):
                    column.insert(0, heading)
                self.pages[-1] += piled(column, place * (self.half + GUTTER), self._y)
                heights.append(height_of(column))
                for _ in blocks:
                    waiting.popleft()
            if waiting and not self._y and not any(filled):
                # Taller than a page, as only a name of piled-up accents can be.
                self.pages[-1] += piled(waiting.popleft())
            self._y += max(heights)
            if waiting:
                self.pages.append([])
                self._y = 0

    def _blocks(self, strips: Sequence[Strip]) -> Iterator[list[Strip]]:
        """The strips in blocks that cling together, unless no column could hold them."""
        block: list[Strip] = []
        for place, strip in enumerate(strips, 1):
            block.append(strip)
            if not strip.keep_with_next or place == len(strips):
                fits = _needs(block, first=True) <= self.height
                yield from [block] if fits else ([each] for each in block)
                block = []


def _needs(block: list[Strip], *, first: bool) -> float:
    heading = block[0].resumed
    return height_of(block) + (heading.height if first and heading else 0)


def _fill(blocks: deque[list[Strip]], columns: int, room: float) -> list[list[list[Strip]]]:
    filled: list[list[list[Strip]]] = [[]]
    used = 0.0
    for block in blocks:
        while used + (needed := _needs(block, first=not filled[-1])) > room:
            if len(filled) == columns:
                return filled
            filled.append([])
            used = 0
        filled[-1].append(block)
        used += needed
    return filled


def _balance(blocks: deque[list[Strip]], columns: int, room: float) -> list[list[list[Strip]]]:
    least = sum(map(height_of, blocks)) / columns
    while sum(map(len, filled := _fill(blocks, columns, min(least, room)))) < len(blocks):
        least += _STEP
    return filled
