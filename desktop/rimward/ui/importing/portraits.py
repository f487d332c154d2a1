"""Making imported portraits small enough to store."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from rimward.errors import Refusal
from rimward.exchange.importers.haul import Haul
from rimward.ui.characters.portrait import read_portrait

_SMALL_ENOUGH = 100_000


def shrink_portraits(haul: Haul) -> None:
    """Those of Rimward's own files are small already."""
    for at, arrival in enumerate(haul.arrivals):
        if arrival.portrait and len(arrival.portrait) > _SMALL_ENOUGH and not arrival.exported:
            with TemporaryDirectory() as folder:
                path = Path(folder, "The portrait")
                path.write_bytes(arrival.portrait)
                try:
                    haul.arrivals[at] = replace(arrival, portrait=read_portrait(path))
                except Refusal as refusal:
                    haul.arrivals[at] = replace(arrival, portrait=None)
                    haul.unclear.append(f"{arrival.value.name}: {refusal}")
