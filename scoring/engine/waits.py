"""The tiles that would finish a hand, each with a table of its own."""

from collections.abc import Hashable, Mapping

from tilesight.scoring.engine.arrangements import Arrangement, refusal_of, without_guesses
from tilesight.scoring.engine.best_score import Context
from tilesight.scoring.engine.report import Wait
from tilesight.scoring.engine.table import Assumption, Table, assume
from tilesight.scoring.engine.trials import MAX_WORK, Trials, refuse_beyond_limit
from tilesight.scoring.hands.tiles import Tile
from tilesight.scoring.shapes.splits import changed, count

_HANDS_OF_WORK = 2
"""Between them, the waits may take as much work as so many hands. Eight wilds beside a kong need that."""

_ALREADY_SO = ("claims", "hidden_kong")
"""Of all that a wait's score hangs on, these alone are facts about a hand that has not won yet."""


def finished_hands(
    context: Context, given: Arrangement, last: Tile | None, *, claims_known: bool
) -> dict[Tile, Trials]:
    """The trials of each tile that finishes a hand, or would have in place of a wrong winning tile."""
    rules, tiles = context.rules, list(given.tiles)
    missing = rules.hand_size - given.size
    if last and not missing:
        tiles.remove(last)
    elif missing != 1:
        return {}
    plain = context.supposing(robbed_kong=False, last_of_kind=False)
    short = Arrangement(given.melds, tuple(tiles))
    candidates = _candidates(context, short if claims_known else without_guesses(short), given)
    found: dict[Tile, Trials] = {}
    alike: dict[Hashable, Trials] = {}
    for tile in candidates:
        finished = Arrangement(given.melds, (*tiles, tile))
        # A wait that cannot have come as the situation says is scored as an ordinary one.
        fitting = plain if refusal_of(context, finished, tile) else context
        share = MAX_WORK // len(candidates)
        trials = Trials(fitting, finished, tile, claims_known=claims_known, most_work=share)
        if trials.is_complete:
            found[tile] = alike.setdefault((fitting is plain, trials.likeness), trials)
            refuse_beyond_limit(sum(each.least_work for each in alike.values()) // _HANDS_OF_WORK)
    return {tile: trials for tile, trials in found.items() if trials.assumed}


def waits_of(finished: Mapping[Tile, Trials]) -> tuple[Wait, ...]:
    return tuple(
        Wait(tile, assumed.scored.tally.total, assumed.scored.tally.wins, _mattering(trials))
        for tile, trials in finished.items()
        if (assumed := trials.assumed)
    )


def table_of_waits(finished: Mapping[Tile, Trials]) -> Table:
    """A ready hand's table, in which what it already holds is open if any wait hangs on that."""
    distinct = list(dict.fromkeys(finished.values()))
    merged = []
    for code in _ALREADY_SO:
        if some := [a for trials in distinct for a in _mattering(trials) if a.code == code]:
            totals = [total for a in some for total in (a.lowest, a.highest) if total is not None]
            bounds = (min(totals), max(totals)) if len(totals) == 2 * len(some) else (None, None)
            is_decisive = any(each.decisive for each in some)
            merged.append(some[0]._replace(lowest=bounds[0], highest=bounds[1], decisive=is_decisive))
    # A claimed set can also take a wait away.
    claims = {frozenset(each.melds for each in trials.arrangements) for trials in distinct}
    if len(claims) > 1 and all(each.code != "claims" for each in merged):
        merged.append(assume("claims", decisive=False))
    work = sum(trials.table.work for trials in distinct)
    return Table(needed=frozenset(each.code for each in merged), untried=tuple(merged), work=work)


def _mattering(trials: Trials) -> tuple[Assumption, ...]:
    return tuple(each for each in trials.table.assumptions if each.matters)


def _candidates(context: Context, short: Arrangement, given: Arrangement) -> list[Tile]:
    """The kinds that are left, without those that plainly do not finish these tiles."""
    rules, held = context.rules, count(given.all_tiles)
    left = [tile for suit in rules.shapes.suits for tile in suit if held[tile.index] < rules.copies(tile)]
    if not context.wild_kinds.isdisjoint(short.tiles):
        return left
    counts, melds = count(short.tiles), len(short.melds)
    return [
        t for t in left if t in context.wild_kinds or rules.shapes.splits(changed(counts, (t,), 1), melds)
    ]
