"""Advice on an unfinished hand."""

from collections.abc import Iterable

from tilesight.cli.situation import flag_for
from tilesight.cli.terminal.screen import print_line, print_table
from tilesight.cli.views.words import Screen
from tilesight.scoring import Assumption, RuleSet
from tilesight.scoring.advice import Advice, UsefulTile
from tilesight.scoring.advice_waits import ScoredWait


def show_advice(advice: Advice, source: str | None, language: str) -> None:
    screen = Screen(language)
    print_line(" · ".join(filter(None, (source, advice.rules.name, str(advice.hand)))), "bold")
    if advice.gone:
        screen.line("gone", screen.tile_names(tile.code for tile in advice.gone), "dim")
    print_line()
    if advice.shanten >= 0 or advice.obstacle:
        _show_tiles(screen, advice)
        _show_waits(screen, advice)
    for doubt in advice.review:
        screen.line("doubt", doubt.message.render(language), "yellow")
    for assumption in advice.assumptions:
        screen.line("assumed", _assumed(screen, assumption), "yellow" if assumption.decisive else "dim")
    print_line(advice.summary.render(language), "bold green")
    for warning in advice.warnings:
        print_line(warning.render(language), "yellow")
    if source:
        print_line()


def _show_tiles(screen: Screen, advice: Advice) -> None:
    def row(shanten: int, useful: tuple[UsefulTile, ...]) -> tuple[object, ...]:
        tiles = screen.listed(f"{each.tile.name.render(screen.language)} ×{each.left}" for each in useful)
        return shanten or screen.word("ready"), sum(each.left for each in useful), tiles

    headings = ["from_ready", "left", "useful"]
    if not advice.discards:
        return screen.table(headings, [row(advice.shanten, advice.useful)], right=(0, 1))
    rows = [(screen.tile_names([d.tile.code]), *row(d.shanten, d.useful)) for d in advice.discards]
    return screen.table(["discard", *headings], rows, right=(1, 2))


def _show_waits(screen: Screen, advice: Advice) -> None:
    lots = [(screen.tile_names([each.tile.code]), each.waits) for each in advice.discards]
    rows = [
        (*[discard] * bool(lots), *_wait_row(screen, wait))
        for discard, waits in lots or [("", advice.waits)]
        for wait in waits
    ]
    if rows:
        first = int(bool(lots))
        headings = [
            *screen.words(*["discard"] * first, "wait", "left"),
            *_score_headings(screen, advice.rules),
        ]
        print_table(headings, rows, right=(first + 1, first + 2))


def _score_headings(screen: Screen, rules: RuleSet) -> Iterable[str]:
    return screen.unit(rules), screen.word("if_self_drawn"), ""


def _wait_row(screen: Screen, wait: ScoredWait) -> tuple[object, ...]:
    drawn = wait.self_drawn
    return (
        screen.tile_names([wait.tile.code]),
        wait.left,
        wait.total,
        screen.listed([str(drawn.total), *[screen.word("no_win")] * (not drawn.wins)]) if drawn else "-",
        wait.obstacle.message.render(screen.language) if wait.obstacle else "",
    )


def _assumed(screen: Screen, assumption: Assumption) -> str:
    text = assumption.message.render(screen.language)
    if assumption.lowest != assumption.highest:
        text += screen.word("range", lowest=assumption.lowest, highest=assumption.highest)
    return text + screen.word("say", flag=flag) if (flag := flag_for(assumption.code)) else text
