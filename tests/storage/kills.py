"""Kills a process in the middle of play, and checks the file that it leaves.

python -m tests.storage.kills 200 [seed]
"""

import multiprocessing
import sys
import time
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sqlalchemy import Engine, event

from rimward.errors import Refusal
from rimward.operations.samples import create_sample
from rimward.rules.games import GameKey
from rimward.storage.campaign import Campaign
from tests.helpers.choosing import Chooser
from tests.helpers.contents import assert_whole, contents, rows_in
from tests.helpers.moves import AREAS, make_a_move

KILLS_A_FILE = 10
COMMITTING, FINISHED = "committing", "finished"


def digest(rows):
    return sha256(repr(rows).encode()).hexdigest()


def commits(path):
    """SQLite's own count, from the file's header."""
    with path.open("rb") as file:
        return int.from_bytes(file.read(28)[24:])


def play(path, seed, pipe):
    """Reports the contents just before each commit and after each action, until it is killed."""
    campaign = Campaign(path, random=Random(seed))
    chooser = Chooser(campaign, Random(seed))
    areas = AREAS[chooser.book.game_key]
    stream = [*areas.values(), *(areas[name] for name in ("files", "rolls", "history") * 2)]
    changes = 0

    @event.listens_for(Engine, "commit")
    def committing(connection):
        nonlocal changes
        database = connection.connection.dbapi_connection
        if database.total_changes != changes:
            changes = database.total_changes
            pipe.send((COMMITTING, digest(rows_in(database))))

    while True:
        before = commits(path)
        with suppress(Refusal):
            move = make_a_move(chooser, chooser.one(stream))
            assert commits(path) - before <= 1, f"{move.__name__} took more than one commit"
        pipe.send((FINISHED, digest(contents(path))))


def reports_until_killed(context, path, random):
    """Every other kill waits for a commit to begin, as that is the moment of danger and is soon over."""
    listening, telling = context.Pipe(duplex=False)
    child = context.Process(target=play, args=(path, random.getrandbits(32), telling))
    child.start()
    telling.close()
    with listening:
        try:
            reports = [listening.recv() for _ in range(random.randint(1, 40))]
            aimed = random.random() < 0.5
            while aimed and (reports[-1][0] != COMMITTING or listening.poll()):
                reports.append(listening.recv())
            time.sleep(random.uniform(0, 0.001 if aimed else 0.03))
            assert child.is_alive(), "the child failed by itself"
        finally:
            child.kill()
            child.join()
        with suppress(EOFError, BrokenPipeError):
            while True:
                reports.append(listening.recv())
    return reports


def kill_once(context, path, random):
    first = digest(contents(path))
    reports = [(FINISHED, first), *reports_until_killed(context, path, random)]
    finished = [told for what, told in reports if what == FINISHED]
    left, in_transaction = path.read_bytes(), Path(f"{path}-journal").exists()
    with Campaign(path) as campaign:
        was_torn = path.read_bytes() != left
        assert_whole(campaign)
        # The last report is that same action's, or else the next one's, whose commit may have got through.
        assert digest(contents(path)) in (finished[-1], reports[-1][1]), "an action was lost or half done"
    # One that holds nothing yet is left lying by SQLite, and would be counted again.
    Path(f"{path}-journal").unlink(missing_ok=True)
    return Counter(kills=1, actions=len(finished) - 1, in_transaction=in_transaction, torn=was_torn)


def kill_often(folder, times, seed=0, kills_a_file=KILLS_A_FILE):
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    if can_fork:
        context.set_forkserver_preload(["rimward.operations.samples", "tests.helpers.moves"])
    random, tally = Random(seed), Counter()
    for number in range(times):
        path = folder / f"{number // kills_a_file}.rimward"
        if not path.exists():
            create_sample(path, list(GameKey)[number // kills_a_file % 2])
        tally.update(kill_once(context, path, random))
    return tally


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        counts = kill_often(Path(scratch), *map(int, sys.argv[1:] or [200]))
    print(
        "{kills} kills in {actions} actions: every file opened whole. {in_transaction} landed inside a "
        "transaction, and {torn} of those left a half-written file to roll back.".format_map(counts)
    )
