"""A page as it is read and played: its blocks, who tries its checks, and what players get of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rimward.queries.attack_odds import threats
from rimward.queries.campaigns import rulebook
from rimward.queries.characters import find_character
from rimward.queries.encounters import acting, aliases, encounter, fighters, with_their_parts
from rimward.queries.game_sessions import running_session
from rimward.queries.links import names
from rimward.queries.pages import find_page, pictures
from rimward.queries.party import best_leaders
from rimward.rules.characters.character import Kind
from rimward.rules.checks.plan import Approach, CheckPlan, Extra, usual_opposition
from rimward.rules.pages.blocks import Block, PageCheck, Picture, every_block
from rimward.rules.pages.links import Linkable
from rimward.rules.pages.page import Page
from rimward.rules.pages.phrases import Phrases
from rimward.rules.pages.reading import read_page
from rimward.rules.players.aliases import renamed
from rimward.rules.players.pages import PublicPage, public_blocks
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted
from rimward.storage.campaign import Campaign


@lru_cache(maxsize=2)
def _phrases(book: Rulebook) -> Phrases:
    return Phrases(book)


def blocks_of(campaign: Campaign, page: Page) -> tuple[Block, ...]:
    links = tuple(page.links.items())
    return _read(page.text, page.folder, links, names(campaign), _phrases(rulebook(campaign)))


@lru_cache(maxsize=4)
def _read(
    text: str, folder: tuple[str, ...], links: tuple[tuple[str, str], ...], known: Linkable, phrases: Phrases
) -> tuple[Block, ...]:
    return read_page(Page("", folder=folder, text=text, links=dict(links)), known, phrases)


def plan_for(campaign: Campaign, check: PageCheck) -> CheckPlan:
    """A page's check, for the PC whose turn it is, or else the likeliest to succeed of those who came."""
    game, session, turn = rulebook(campaign).game, running_session(campaign), acting(campaign)
    anybody = Extra("Anybody", game.usual_characteristic, 0)
    plan = CheckPlan(Approach(anybody, check.skill, check.characteristic), check.difficulty)
    if check.opponent:
        usual = usual_opposition(rulebook(campaign), plan.approach, check.opponent)
        plan = replace(
            plan, opponent=Approach(check.opponent, *check.resisting) if check.resisting else usual
        )
    if turn and turn.sheet.is_pc:
        return plan.led_by(turn.id)
    leaders = [each.check.plan.approach.who for each in best_leaders(campaign, plan)]
    came = [each for each in leaders if not session or each in session.attending]
    return plan.led_by(next(iter([*came, *leaders]), anybody))


def encounter_summary(campaign: Campaign, encounter_id: str) -> str:
    """`2 minion groups, 1 nemesis · hardest on Ysel Dorn`."""
    fight, game = encounter(campaign, encounter_id), rulebook(campaign).game
    if fight.running:
        return "Under way"
    foes = Counter(each.sheet.kind for each in fighters(campaign, fight) if not each.with_pcs)
    if not foes:
        return "No opponents yet"
    if not game.has_tiers:
        return counted(foes.total(), "opponent")
    tiers = {
        Kind.MINION: ("minion group", ""),
        Kind.RIVAL: ("rival", ""),
        Kind.NEMESIS: ("nemesis", "nemeses"),
    }
    words = ", ".join(counted(foes[kind], *nouns) for kind, nouns in tiers.items() if foes[kind])
    threat = threats(campaign, fight)[1]
    return words + f" · hardest on {threat.endangered}" if threat and threat.damage else words


def public_part(campaign: Campaign, page: Page, blocks: Sequence[Block]) -> tuple[Block, ...]:
    known = names(campaign)
    links = known.linked(page).links
    linked = (find_character(campaign, each) for each in links.values())
    by_link = {each.id: each.alias for each in linked if each and each.alias}
    by_link |= {name: each.words for name, each in page.covers.items() if each.thing_id not in known.by_id}
    return public_blocks(blocks, by_link, page_aliases(campaign, page))


def page_aliases(campaign: Campaign, page: Page) -> dict[str, str]:
    """The aliases for a page's plain text, with those of NPCs whom it named when they were deleted."""
    gone = {
        e.real_name: e.words
        for e in page.covers.values()
        if e.real_name and e.thing_id not in names(campaign).by_id
    }
    return (with_their_parts(campaign, gone) if gone else {}) | aliases(campaign)


def public_page_name(campaign: Campaign, page: Page) -> str:
    return renamed(page.name, page_aliases(campaign, page))


def for_players(campaign: Campaign, page: Page, blocks: Sequence[Block], name: str = "") -> PublicPage:
    """What players see of these blocks of a page."""
    public = public_part(campaign, page, blocks)
    shown = [each.name for each in every_block(public) if isinstance(each, Picture)]
    return PublicPage(renamed(name, page_aliases(campaign, page)), public, pictures(campaign, page.id, shown))


def shared_page(campaign: Campaign, page_id: str) -> PublicPage | None:
    """A page as players see it, if it is shared."""
    page = find_page(campaign, page_id)
    return for_players(campaign, page, blocks_of(campaign, page), page.name) if page and page.shared else None
