"""rimward search: the window's search. It only reads, so the campaign may be open in the window."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rimward.commands.output import answer
from rimward.commands.parsing import whole_number
from rimward.errors import Refusal
from rimward.queries.search import search
from rimward.rules.things import ThingKind
from rimward.storage.campaign import Campaign

_EXCERPT = 160
_MOST = 1000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .rimward file")
    parser.add_argument("words", nargs="+", metavar="WORDS", help="the beginnings of words, or a question")
    parser.add_argument(
        "--kind", type=str.lower, choices=[each.value for each in ThingKind], help="only these"
    )
    parser.add_argument("--limit", default="50", metavar="N", help="at most so many results (default 50)")


def run(arguments: Namespace) -> int:
    limit, typed = whole_number(arguments.limit, 1, _MOST, "The limit"), " ".join(arguments.words)
    if not typed.strip():
        raise Refusal("Give a word to search for.")
    with Campaign(arguments.campaign, read_only=True) as campaign, campaign.reading():
        found = search(campaign, typed, ThingKind(arguments.kind) if arguments.kind else None, limit)
    results = []
    lines = ["Nothing has all those words. These come closest."] * found.is_partial
    for hit in found.hits[:limit]:
        excerpt = " ".join(each.text for each in hit.excerpt(_EXCERPT))
        results.append({"kind": hit.thing.kind, "name": hit.thing.name, "excerpt": excerpt})
        lines += [f"{hit.thing.name} · {hit.label}", *[f"  {excerpt}"] * bool(excerpt)]
    if found.has_more or len(found.hits) > limit:
        lines.append("There are more. Add a word, or use --kind or --limit.")
    answer(arguments.json, {"results": results}, lines or ["Nothing was found."])
    return 0
