"""How much one file, and one import, may hold."""

from rimward.errors import Refusal

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_DEPTH = 50
MAX_PARTS = 1_000_000
MAX_FILES = 10_000
MAX_TOTAL_MEGABYTES = 300
MAX_ZIP_DEPTH = 3
MAX_ENTRIES = 20_000
# A longer text is not taken for a label or a skill's name.
MAX_LABEL = 120
# The characters in a file of stat blocks, and in a text that is read again at each key.
MAX_BLOCK_TEXT = 2_000_000
MAX_PASTED = 50_000


class TooMuch(Refusal):
    """The refusal of a whole import for its size, whichever file took it past the limit."""


def within_file_size(size: int, *, unpacked: bool = False) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"A file can take at most {MAX_MEGABYTES} MB{' when unpacked' * unpacked}.")


def within_cell_count(cells: int) -> None:
    if cells > MAX_PARTS:
        raise Refusal(f"It has more than {MAX_PARTS:,} cells, counting the empty ones among them.")
