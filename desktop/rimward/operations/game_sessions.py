"""Starting and ending a game session, each as one undo step."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from rimward.errors import Refusal
from rimward.operations.advancement import award_xp
from rimward.operations.characters import edit_character
from rimward.operations.destiny import set_destiny
from rimward.operations.effects import add_effect
from rimward.operations.log import write_entry
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import cast_sheets
from rimward.queries.encounters import aliases
from rimward.queries.game_sessions import next_number, present, running_session
from rimward.rules import game_session as rules
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import MAX_XP
from rimward.rules.checks.destiny import Destiny
from rimward.rules.checks.record import Attempt, RollKind, RollRecord
from rimward.rules.game_session import GameSession, Opening
from rimward.rules.limits import checked
from rimward.rules.log import Entry, EntryKind
from rimward.rules.players.aliases import used_in
from rimward.rules.players.milestones import Happened, Milestone
from rimward.rules.rolling.roll import Roll
from rimward.rules.rolling.throwing import BY_APP, Throwing
from rimward.rules.text import clean_name, listed, within
from rimward.storage.campaign import Campaign
from rimward.storage.tables.campaign import GameSessionRow


def start_session(
    campaign: Campaign,
    attending: Collection[str],
    title: str = "",
    throwing: Throwing = BY_APP,
    *,
    without: Collection[Opening] = (),
) -> Entry:
    """Starts a game session, and makes its opening rolls.

    `without` has the opening rolls that the GM leaves out.
    """
    if running := running_session(campaign):
        raise Refusal(f"Session {running.number} is still running. End it first.")
    came = present(campaign, attending)
    ids = tuple(each.id for each in came)
    new = GameSession(next_number(campaign), campaign.clock(), title=title, attending=ids)
    pools = rules.opening_pools(rulebook(campaign).game, came)
    pools = {kind: pool for kind, pool in pools.items() if kind not in without}
    rolls = dict(zip(pools, throwing.rolls(list(pools.values()), campaign.random), strict=True))
    with campaign.step(f"Start session {new.number}"):
        new = _store(campaign, new)
        said = [f"{listed([each.name for each in came])} came."] if came else []
        said += [_open_with(campaign, kind, roll, came) for kind, roll in rolls.items()]
        attempts = [Attempt(kind.value, roll) for kind, roll in rolls.items()]
        heading = ": ".join(filter(None, [f"Session {new.number} begins", new.title]))
        return _write(campaign, heading, said, attempts, ids)


def _open_with(campaign: Campaign, kind: Opening, roll: Roll, came: Sequence[Character]) -> str:
    tally, dice = roll.tally, len(roll.pool.dice)
    if kind is Opening.DESTINY:
        within(tally.light + tally.dark, dice, 2 * dice, "The number of pips (l for light, n for dark)")
        set_destiny(campaign, Destiny(tally.light, tally.dark))
        return f"Destiny is {tally.light} light and {tally.dark} dark."
    words, effects = rules.obligation_result(kind, came, tally.total, in_secret=campaign.in_secret)
    for who, effect in effects.items():
        add_effect(campaign, who, effect)
    return words


def set_attendance(campaign: Campaign, attending: Collection[str]) -> None:
    ids = tuple(each.id for each in present(campaign, attending))
    with campaign.step("Change who came"):
        _store(campaign, replace(_running(campaign), attending=ids))


def set_recap(campaign: Campaign, session_id: str, recap: str) -> None:
    with campaign.step("Change the recap", f"recap {session_id}") as session:
        _store(campaign, replace(session.get_one(GameSessionRow, session_id).game_session, recap=recap))


def end_session(campaign: Campaign, xp: int, reason: str, recap: str, throwing: Throwing = BY_APP) -> Entry:
    """Ends the running session, with its XP award and recap.

    `throwing` is for the Morality of those who came and track it.
    """
    running = _running(campaign)
    came, name = present(campaign, running.attending), f"Session {running.number}"
    ids = tuple(each.id for each in came)
    earned = Milestone(Happened.XP, clean_name(reason, "A reason", optional=True), number=xp)
    reason = earned.name or name
    if within(xp, 0, MAX_XP, "An award") and not came:
        raise Refusal("Nobody came, so there is nobody to get the XP.")
    with_morality = rules.with_morality(rulebook(campaign).game, came)
    rolls = throwing.rolls([rules.MORALITY_DIE] * len(with_morality), campaign.random)
    with campaign.step(f"End session {running.number}"):
        if xp:
            award_xp(campaign, ids, xp, reason)
            text = f"{reason}: {xp:,} XP for {listed([each.name for each in came])}."
            award = Entry(EntryKind.AWARD, campaign.clock(), "XP award", text, about=ids)
            write_entry(campaign, replace(award, milestones=(earned,)))
        pairs = list(zip(with_morality, rolls, strict=True))
        said = [_settle_morality(campaign, sheet, roll.tally.total) for sheet, roll in pairs]
        for sheet in cast_sheets(campaign):
            rest = partial(rules.between_sessions, came=sheet.id in ids)
            if rest(sheet) != sheet:
                edit_character(campaign, sheet.id, "effects", rest)
        attempts = [Attempt(sheet.name, roll, sheet.id, "Morality") for sheet, roll in pairs]
        last = _write(campaign, f"{name} ends", said, attempts, ids)
        _store(campaign, replace(running, ended=campaign.clock(), recap=recap.strip()))
    return last


def _settle_morality(campaign: Campaign, sheet: Character, d10: int) -> str:
    now = rules.settled_morality(sheet, d10)
    edit_character(campaign, sheet.id, "Morality", lambda old: replace(old, morality=now))
    rolled = f"{sheet.name} rolls {d10} against {sheet.conflict} Conflict"
    return f"{rolled}: Morality goes from {sheet.morality} to {now}."


def _running(campaign: Campaign) -> GameSession:
    if running := running_session(campaign):
        return running
    raise Refusal("No session is running.")


def _store(campaign: Campaign, value: GameSession) -> GameSession:
    # So that deleting an NPC does not give their name away.
    value = checked(
        replace(value, aliases=used_in((value.title, value.recap), value.aliases | aliases(campaign)))
    )
    with campaign.step("Change a session") as session:
        session.merge(GameSessionRow(id=value.id, number=value.number, game_session=value))
    return value


def _write(
    campaign: Campaign, title: str, said: Sequence[str], attempts: Sequence[Attempt], about: tuple[str, ...]
) -> Entry:
    record = RollRecord(RollKind.SESSION, tuple(attempts)) if attempts else None
    entry = Entry(EntryKind.SESSION, campaign.clock(), title, " ".join(said), record, about=about)
    return write_entry(campaign, entry)
