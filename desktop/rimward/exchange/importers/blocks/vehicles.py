"""Telling a vehicle's stat block, whose numbers would pass for a person's."""

import re

from rimward.errors import Refusal
from rimward.exchange.importers.blocks.tidying import tidy_lines
from rimward.rules.text import shortened

_LABEL = re.compile(r"(?i)\b(hull type ?(/|and) ?class|ship's complement|customi[sz]ation hard points) ?:")
_STATED = re.compile(r"\b(speed|handling|hull|system)[a-z ]{0,17}:? [+-]?\d")
_ONLY_A_VEHICLES = {"speed", "handling", "hull", "ht", "ss", "system"}
_HEADINGS = {
    *_ONLY_A_VEHICLES,
    *("silhouette", "sil", "armor", "armour", "def", "defence", "defense", "trauma", "strain"),
    *("fore", "port", "starboard", "aft", "threshold", "max"),
}


def refuse_vehicles(text: str) -> None:
    """Refuses a text with a vehicle's label, or with three of its headings among figures.

    A pilot's talent may speak of handling and hull trauma too, but in a sentence.
    """
    seen: set[str] = set()
    for line in tidy_lines(text):
        words = set(re.findall(r"[^\W\d_]+", line.lower()))
        headings = words if words <= _HEADINGS else _STATED.findall(line.lower())
        seen |= _ONLY_A_VEHICLES.intersection(headings)
        if len(seen) > 2 or _LABEL.search(line):
            raise Refusal(
                f"It has a vehicle's stat block (“{shortened(line, 40)}”), and only those of people and "
                "creatures can be read. Take it out, and add the vehicle on the Vehicles screen."
            )
