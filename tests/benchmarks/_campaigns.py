"""Long campaigns, made quickly: one session is really played, and SQL repeats it."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

from rimward.operations.characters import store_character
from rimward.operations.contests import roll_contest
from rimward.operations.game_sessions import end_session, start_session
from rimward.operations.log import add_note
from rimward.operations.rolls import roll_check
from rimward.operations.samples import create_sample
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import everyone, party
from rimward.queries.game_sessions import running_session
from rimward.queries.journal import Filter, journal
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.games import GameKey
from rimward.rules.limits import new_id
from rimward.rules.pages.page import Page
from rimward.storage.campaign import Campaign
from rimward.storage.tables.pages import PageRow
from tests.benchmarks._stock import SYLLABLES, stock_up

ENTRIES_A_SESSION = 200
_PASSAGE = """## {place}

> Smoke hangs under the lamps of {place}, and the band stops as the crew walks in.

- @{name} keeps the back booth, and knows who sold the codes. **Hard Streetwise** finds the back door.
- The crew still owes a Rodian {credits:,} credits for passage off the moon, and [[{place}]] wants its share.

"""
_COPIES = "WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < :copies)"
_SESSIONS = f"""{_COPIES}
INSERT INTO game_session (id, number, game_session)
SELECT n || id, n + 1, json_set(game_session, '$.id', n || id, '$.number', n + 1) FROM copy, game_session
"""
# Each copy has words of its own, so that the index's vocabulary grows with the log.
_ENTRIES = f"""{_COPIES}
INSERT INTO log_entry (id, kind, audience, words, tags, entry)
SELECT n || id, kind, audience, words || ' clue' || (number * n % 5000),
    replace(tags, :session, n || :session),
    json_set(entry, '$.id', n || id, '$.session_id', n || :session)
FROM copy CROSS JOIN log_entry
"""


def create_long_campaign(path, characters, entries):
    create_sample(path, GameKey.NARRATIVE)
    with Campaign(path, random=Random(1)) as campaign:
        with campaign.step("Play"):
            session_id = _play(campaign)
        _populate(campaign, characters)
        _write_pages(campaign, characters // 4)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA cache_size = -100000")
        for statement in (_SESSIONS, _ENTRIES):
            database.execute(statement, {"copies": entries // ENTRIES_A_SESSION - 1, "session": session_id})
        # A log that grew by play has merged its index as it went. Left undone, that would fall on the rolls.
        database.execute("INSERT INTO log_index (log_index) VALUES ('optimize')")
    stock_up(path.with_suffix(""), path)


def _name(random):
    return "".join(random.sample(SYLLABLES, random.randint(2, 3))).capitalize()


def _play(campaign):
    random, cast = campaign.random, [each.id for each in party(campaign)]
    skills = [skill.key for skill in rulebook(campaign).skills]
    start_session(campaign, cast, "The long way round")
    session_id = running_session(campaign).id
    # The end of the session writes two more.
    for turn in range(ENTRIES_A_SESSION - len(journal(campaign, Filter())) - 2):
        skill, difficulty = random.choice(skills), random.randint(1, 4)
        if turn % 10 == 0:
            add_note(campaign, f"{_name(random)} knows who sold the codes, and wants passage off the moon.")
        elif turn % 25 == 1:
            roll_contest(campaign, "", [CheckPlan(Approach(who, skill), difficulty) for who in cast])
        else:
            roll_check(campaign, CheckPlan(Approach(random.choice(cast), skill), difficulty))
    end_session(campaign, 15, "", "The crew got away with the cargo, and made another enemy.")
    return session_id


def _populate(campaign, count):
    """The newcomers are nemeses with the party's sheets, which are the fullest."""
    random, book, models = campaign.random, rulebook(campaign), party(campaign)
    with campaign.step("Populate") as session:
        for _ in range(count - len(everyone(campaign))):
            name = f"{_name(random)} {_name(random)}"
            sheet = replace(random.choice(models), id=new_id(), name=name, kind=Kind.NEMESIS)
            store_character(session, sheet, book)


def _write_pages(campaign, count):
    """Pages of 1 to 20 passages, about 3,000 characters on average."""
    random, names = campaign.random, [each.name for each in everyone(campaign)]
    with campaign.step("Write") as session:
        for _ in range(count):
            passages = (
                _PASSAGE.format(
                    place=_name(random), name=random.choice(names), credits=random.randint(1, 9999)
                )
                for _ in range(random.randint(1, 20))
            )
            page = Page(f"{_name(random)} {_name(random)}", folder=(_name(random),), text="".join(passages))
            session.add(PageRow(id=page.id, page=page))
