"""A game's standings, and those of many games."""

from collections.abc import Iterable

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.cli.terminal.screen import print_line, print_table
from tilesight.scoring.sheet import ScoreSheet
from tilesight.scoring.sheet.history import Standings
from tilesight.scoring.sheet.view import standing_of

_COUNTS = ("wins", "self_draws", "deal_ins")


def show_game(sheet: ScoreSheet, language: str) -> None:
    outcome = sheet.outcome
    heading = (
        sheet.summary.evening,
        sheet.rules.title.render(language),
        standing_of(sheet).text.render(language),
    )
    print_line(" · ".join(filter(None, heading)), "bold")
    has_results = any(each.result != each.total for each in outcome.players)
    _table(("place", "name", "total", *["result"] * has_results, *_COUNTS), outcome.players, language)
    best = [message("results.best_hand").format(text=outcome.best_hand.text)] if outcome.best_hand else []
    problems = [
        message("results.problem").format(n=n, text=row.text, reason=row.problem.message)
        for n, row in enumerate(sheet.rows, 1)
        if row.problem
    ]
    _lines([*(each.text for each in outcome.transfers), *outcome.notes, *best, *problems], language)


def show_standings(table: Standings, language: str) -> None:
    print_line(message("results.all_games").format(title=table.title, n=table.games).render(language), "bold")
    _table(("name", "games", "firsts", "result", *_COUNTS), table.players, language)
    _lines([*(each.text for each in table.transfers), *table.notes], language)


def _table(columns: tuple[str, ...], players: Iterable[object], language: str) -> None:
    def cell(value: object) -> object:
        return value.render(language) if isinstance(value, Text) else "-" if value is None else value

    headings = [message(f"results.column.{column}").render(language) for column in columns]
    rows = [[cell(getattr(player, column)) for column in columns] for player in players]
    print_table(headings, rows, tuple(place for place, column in enumerate(columns) if column != "name"))


def _lines(texts: list[Text], language: str) -> None:
    for text in texts:
        print_line(f"  {text.render(language)}")
    if texts:
        print_line()
