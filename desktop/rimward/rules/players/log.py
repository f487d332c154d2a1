"""The log and the game sessions as players see them."""

from collections.abc import Mapping, Set
from dataclasses import replace
from datetime import datetime

from rimward.frozen import frozen
from rimward.rules.checks.outcome import outcome
from rimward.rules.checks.record import RollKind, RollRecord
from rimward.rules.game_session import GameSession, session_name
from rimward.rules.games import Game
from rimward.rules.log import Audience, Entry, EntryKind
from rimward.rules.players.aliases import renamed
from rimward.rules.players.milestones import Milestone
from rimward.rules.players.rolls import PublicRoll, public_roll


@frozen
class Viewer:
    """Who is looking: the player of one character or, without one, the whole table."""

    character_id: str | None = None

    @property
    def audiences(self) -> list[str]:
        """The values of `Entry.readers` that include this viewer."""
        return [Audience.EVERYONE, *filter(None, [self.character_id])]


THE_TABLE = Viewer()


@frozen
class PublicEntry:
    """An entry that a viewer may read. A whisper is for that viewer alone."""

    id: str
    kind: EntryKind
    at: datetime
    title: str
    text: str
    note: str
    roll: PublicRoll | None
    session_id: str | None
    parent_id: str | None
    is_whisper: bool
    milestones: tuple[Milestone, ...] = ()

    @property
    def words(self) -> str:
        """All that it says, to be searched."""
        words = [self.title, self.text, self.note]
        if roll := self.roll:
            words += [roll.against, roll.amendment, roll.outcome.headline, roll.outcome.detail]
            words += [word for each in roll.attempts for word in (each.name, each.skill)]
        return " ".join(words)


@frozen
class PublicSession:
    name: str
    started: datetime | None = None
    recap: str = ""


def public_session(session: GameSession | None, aliases: Mapping[str, str]) -> PublicSession:
    """A session as players see it. Without a session, it stands for what was logged outside any."""
    if not session:
        return PublicSession(session_name(None))
    name, recap = renamed((session_name(session), session.recap), aliases)
    return PublicSession(name, session.started, recap)


def public_entry(game: Game, entry: Entry, pcs: Set[str]) -> PublicEntry:
    """What its audience sees of an entry. `pcs` has the ids of the party."""
    entry = renamed(entry, entry.aliases)
    # The working of damage gives away an NPC's soak, wounds and thresholds.
    is_about_npcs = entry.kind is EntryKind.DAMAGE and not (entry.about and pcs >= set(entry.about))
    return PublicEntry(
        entry.id,
        entry.kind,
        entry.at,
        entry.title,
        "" if is_about_npcs else entry.text,
        entry.note if entry.kind is EntryKind.NOTE or entry.note_shared else "",
        _roll_for_players(game, entry.record, pcs) if entry.record else None,
        entry.session_id,
        entry.parent_id,
        entry.is_secret,
        entry.milestones,
    )


def _roll_for_players(game: Game, record: RollRecord, pcs: Set[str]) -> PublicRoll:
    """Of initiative they see the party's dice, and where NPCs come between, but not which NPCs."""
    theirs = tuple(each for each in record.attempts if each.character_id in pcs)
    if record.kind is not RollKind.INITIATIVE or not theirs:
        return public_roll(game, record)
    nameless = tuple(each if each in theirs else replace(each, name="NPC") for each in record.attempts)
    order = outcome(game, replace(record, attempts=nameless))
    return replace(public_roll(game, replace(record, attempts=theirs)), outcome=order)


def newest_of_stage(game: Game, stage: Entry) -> PublicEntry:
    """A race's latest roll as if it stood alone. In the log a stage is one entry, which grows."""
    assert stage.record
    *earlier, last = stage.record.attempts
    record = RollRecord(RollKind.CHECK, (last,), last.skill)
    alone = replace(stage, id=f"{stage.id} {len(earlier)}", title=last.name, record=record)
    return public_entry(game, alone, set())
