"""The tokens in the players' links. They are kept apart from the campaign, so no copy of it has them."""

import os
import re
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from secrets import token_urlsafe
from tempfile import mkstemp

from rimward.errors import FileTrouble
from rimward.json_values import from_json, to_json
from rimward.storage.folders import data_folder

_TOKEN_BYTES = 18
_TOKEN = re.compile(r"[\w-]{24}", re.ASCII)


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()


class Links:
    """One campaign's tokens. The window's thread changes them, and any thread may ask `whose`."""

    def __init__(self, campaign_id: str) -> None:
        # The id comes from a file that anybody may have made, so it is no name for another.
        self.path = data_folder() / "phones" / f"{_digest(campaign_id)[:32]}.json"
        self._tokens = _read(self.path)
        self._admitted: dict[str, str] = {}

    def token(self, who: str) -> str:
        return self._tokens[who]

    def whose(self, token: str) -> str | None:
        # By its digest, so that the time taken says nothing of how near a guess was.
        return self._admitted.get(_digest(token))

    def admit(self, party: Iterable[str]) -> None:
        """Lets in just these. One who has left keeps a token, which works again if that is undone."""
        party = list(party)
        # Those who have left are shut out first, whether or not the file can be written.
        self._admitted = {_digest(self._tokens[who]): who for who in party if who in self._tokens}
        if new := {who: token_urlsafe(_TOKEN_BYTES) for who in party if who not in self._tokens}:
            self._keep(self._tokens | new)
            self._admitted = {_digest(self._tokens[who]): who for who in party}

    def admits(self, who: str) -> bool:
        return who in self._admitted.values()

    def revoke(self, who: str) -> None:
        """Gives a PC a new token in place of the old."""
        self._keep(self._tokens | {who: token_urlsafe(_TOKEN_BYTES)})
        self.admit(self._admitted.values())

    def _keep(self, tokens: dict[str, str]) -> None:
        try:
            _write_privately(self.path, to_json(tokens))
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise FileTrouble(f"Cannot keep the players' links in {self.path.parent}: {cause}.") from error
        self._tokens = tokens


def _read(path: Path) -> dict[str, str]:
    """What is missing or damaged is left out, and its PC gets a new link."""
    try:
        kept = from_json(dict[str, str], path.read_bytes())
    except (OSError, ValueError):
        return {}
    return {who: token for who, token in kept.items() if _TOKEN.fullmatch(token)}


def _write_privately(path: Path, text: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Only its owner can read such a file, from the moment that it is made.
    handle, name = mkstemp(dir=path.parent, suffix=".part")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
