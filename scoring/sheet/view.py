"""All that a screen shows of a sheet."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import DocumentedAs, Json, schema
from tilesight.scoring.game.state import ByPlayer
from tilesight.scoring.rules.in_force import rules_as_json
from tilesight.scoring.sheet.entries import Entry
from tilesight.scoring.sheet.results import Outcome, Summary
from tilesight.scoring.sheet.rows import Row
from tilesight.scoring.sheet.score_sheet import Change, ScoreSheet

# Left without fields, so that a generated client sends back all of it, whatever a later release adds.
StoredSheet = Annotated[Any, DocumentedAs(Json), "The score sheet. Store it and send it back as it is."]


@schema()
class Standing(NamedTuple):
    """The table for the coming hand."""

    dealer: int
    round_wind: str | None
    """Null in a game that has no rounds."""
    dealer_repeats: int
    hands_played: int
    finished: bool
    ending: str | None
    """Why it is finished: `last_hand`, `early`, `bust` or `dealer_stops`."""
    seats: list[str]
    """Each player's wind. It is blank for whoever sits out."""
    totals: ByPlayer
    places: Sequence[int | None]
    """By player, 1 for first. Whoever has not played has none."""
    results: Sequence[float]
    """By player, what the game wins or loses; in riichi, thousands of points after uma and oka."""
    barred: Sequence[int]
    """Who cannot win the hand that is being played."""
    out: Sequence[int]
    """Who has already won in a deal that goes on."""
    shared_discard: bool
    """Whether the last win's discard can take another winner, even if the game is finished."""
    text: Text
    honba: int = 0
    riichi_sticks: int = 0
    declared: Sequence[int] = ()
    """Who has staked a riichi stick in this hand."""


@schema()
class EntryKind(NamedTuple):
    value: str
    label: Text
    possible: bool
    """Whether one can be added now."""


@schema()
class SheetView(NamedTuple):
    sheet: StoredSheet
    rules: str
    """The name of the rule set that it is played under, or that it extends."""
    house_rules: Any
    """Its rules as the table chose them, a name or an object, to start another game with."""
    title: Text
    unit: str
    names: Sequence[Text]
    """As they are shown: a blank one is numbered, and so are two that are alike."""
    entries: Sequence[Entry]
    """To open one, send it to `/v1/settle` with its place as `at`."""
    rows: Sequence[Row]
    """One for each entry."""
    standing: Standing
    outcome: Outcome
    summary: Summary
    entry_kinds: list[EntryKind]
    """What can be added under these rules."""
    can_undo: bool
    can_redo: bool
    changes: Sequence[Change]
    """The other entries whose score this step changed."""


def view_of(sheet: ScoreSheet) -> SheetView:
    rules, standing = sheet.rules, standing_of(sheet)

    def entry_kind(kind: str) -> EntryKind:
        is_possible = not rules.rotation.refusal(kind, sheet.game) or (
            kind == "win" and standing.shared_discard
        )
        return EntryKind(kind, message(f"sheet.kind.{kind}"), is_possible)

    return SheetView(
        sheet=sheet.to_json(),
        rules=rules.extends or rules.name,
        house_rules=rules_as_json(sheet.log.kept.rules),
        title=rules.title,
        unit=rules.unit,
        names=sheet.shown_names,
        entries=sheet.entries,
        rows=sheet.rows,
        standing=standing,
        outcome=sheet.outcome,
        summary=sheet.summary,
        entry_kinds=list(map(entry_kind, rules.rotation.entry_kinds)),
        can_undo=bool(sheet.undo_steps),
        can_redo=bool(sheet.redo_steps),
        changes=sheet.changes,
    )


def standing_of(sheet: ScoreSheet) -> Standing:
    game, rotation = sheet.game, sheet.rules.rotation
    coming = message("sheet.standing").format(when=rotation.when(game), name=sheet.shown_names[game.dealer])
    return Standing(
        dealer=game.dealer,
        round_wind=game.round_wind if rotation.rounds else None,
        dealer_repeats=game.dealer_repeats,
        hands_played=game.hands_played,
        finished=game.finished,
        ending=game.ending if game.finished else None,
        seats=game.seats,
        totals=game.totals,
        places=sheet.places,
        results=sheet.results,
        barred=game.barred,
        out=game.out,
        shared_discard=sheet.log.position(len(sheet.entries)).has_shared_discard,
        text=message(f"sheet.finished.{game.ending}") if game.finished else coming,
        **rotation.on_the_table(game),
    )
