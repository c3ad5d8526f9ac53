"""What a complete hand just missed: it is scored again with one answer or one tile changed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.base.schema import schema
from tilesight.scoring.engine.evaluate import judge
from tilesight.scoring.engine.report import Report
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.hands.melds import Meld
from tilesight.scoring.hands.tiles import BACK, WINDS, Tile, names_of
from tilesight.scoring.rules.facts import Win
from tilesight.scoring.rules.listing import in_a_sentence
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.situation import SEATS, WIND_TILES, Situation, seat_name

MOST_FOR_A_WIN = 3
MOST_THAT_WOULD_WIN = 4
MOST_STILL_TOO_LOW = 2
MOST_EXCHANGES = 60
"""More than a hand without wilds has."""

_WHO_PAYS = ("discarder", "liable", "already_won")
_GO_WITHOUT_SAYING = ("self_drawn", "ready_declared", "riichi", "concealed_hand")
"""Patterns whose names would only repeat the change."""


@schema()
class NearMiss(NamedTuple):
    change: str
    """`self_drawn`, `on_a_discard`, `riichi`, `ready_declared`, `closed`, `unclaimed`, `seat_wind`,
    `round_wind`, `winning_tile` or `tile`."""
    total: int
    wins: bool
    patterns: list[str]
    """The ids of those that it would add."""
    message: Text


class _Change(NamedTuple):
    code: str
    hand: Hand
    answers: dict[str, object]
    words: dict[str, Text]
    """For its message."""


def near_misses(report: Report) -> list[NearMiss]:
    """The changes that would score more, those that win first and answers before tiles."""
    if not (report.complete and report.win and report.last_tile and report.sets):
        return []
    hand, answers = _as_scored(report, report.win, report.last_tile)
    changes = [
        *_other_answers(report.rules, hand, report.win, with_winds=not report.wins),
        *_other_claims(hand),
        *islice(_other_tiles(report.rules, hand, report.win), MOST_EXCHANGES),
    ]
    better = []
    for change in changes:
        try:
            situation = Situation.from_json(answers | change.answers)
            other = judge(change.hand, report.rules, situation)
        except TilesightError:
            continue  # it cannot have happened, as riichi beside a claimed set
        if (other.wins, other.total or 0) > (report.wins, report.total or 0):
            better.append(_near_miss(change, report, other))
    better.sort(key=lambda miss: (miss.change in ("winning_tile", "tile"), -miss.total))
    distinct: dict[object, NearMiss] = {}
    for miss in better:
        distinct.setdefault((miss.wins, *miss.patterns), miss)
    winning = [miss for miss in distinct.values() if miss.wins]
    too_low = [miss for miss in distinct.values() if not miss.wins]
    return winning[: MOST_FOR_A_WIN if report.wins else MOST_THAT_WOULD_WIN] + too_low[:MOST_STILL_TOO_LOW]


def _as_scored(report: Report, win: Win, last: Tile) -> tuple[Hand, dict[str, object]]:
    """The hand and the answers, with all that the report assumed filled in."""
    laid = [tile for meld in win.melds for tile in meld.tiles]
    loose = Counter(tile for tile in report.hand.tiles if tile is not BACK) - Counter([*laid, last])
    hand = Hand(loose.elements(), win.melds, last, red_fives=win.red_fives)
    said = {name: value for name, value in win.situation.to_json().items() if name not in _WHO_PAYS}
    winds = {"seat_wind": SEATS[WINDS.index(win.seat)], "round_wind": SEATS[WINDS.index(win.round)]}
    return hand, {**said, **winds, "self_drawn": win.self_drawn}


def _other_answers(rules: RuleSet, hand: Hand, win: Win, *, with_winds: bool) -> Iterator[_Change]:
    """Rare events, such as a robbed kong, are left out: every hand misses those."""
    yield _Change(
        "on_a_discard" if win.self_drawn else "self_drawn", hand, {"self_drawn": not win.self_drawn}, {}
    )
    if "ready_declared" in rules.fields and not win.situation.ready_declared:
        yield _Change(
            "riichi" if rules.value_of("riichi") else "ready_declared", hand, {"ready_declared": True}, {}
        )
    for seat in rules.seats if with_winds else ():
        yield _Change("seat_wind", hand, {"seat_wind": seat}, {"wind": seat_name(seat)})
        if "round_wind" in rules.fields:
            yield _Change("round_wind", hand, {"round_wind": seat}, {"wind": WIND_TILES[seat].name})


def _other_claims(hand: Hand) -> Iterator[_Change]:
    claimed = [meld for meld in hand.melds if not meld.concealed]
    if claimed:
        yield _Change("closed", _unclaimed(hand, claimed), {}, {})
    for meld in claimed if len(claimed) > 1 else ():
        yield _Change("unclaimed", _unclaimed(hand, [meld]), {}, {"tiles": names_of(meld.tiles)})


def _unclaimed(hand: Hand, claimed: list[Meld]) -> Hand:
    melds, concealed = list(hand.melds), list(hand.concealed)
    for meld in claimed:
        melds.remove(meld)
        if meld.is_kong:
            melds.append(Meld(meld.tiles, concealed=True))
        else:
            concealed += meld.tiles
    return replace(hand, concealed=tuple(concealed), melds=tuple(melds))


def _other_tiles(rules: RuleSet, hand: Hand, win: Win) -> Iterator[_Change]:
    """Each exchange that leaves the hand complete, the winning tile's first; then another tile last."""
    tiles = [t for t in (hand.winning_tile, *hand.concealed, *hand.bonus) if t and t not in rules.bonus_kinds]
    bonus = [tile for tile in hand.bonus if tile in rules.bonus_kinds]
    goal = rules.goal(hand.melds, win.situation.wilds)

    def holding(last: Tile, others: list[Tile]) -> Hand:
        melded = [tile for meld in hand.melds for tile in meld.tiles]
        red_fives = Counter(hand.red_fives) & Counter([last, *others, *melded])
        return Hand(others, hand.melds, last, bonus, red_fives=red_fives.elements())

    for place in map(tiles.index, dict.fromkeys(tiles)):
        old, rest = tiles[place], tiles[:place] + tiles[place + 1 :]
        distance = goal.distance(rest)
        for new in distance.useful if distance else ():
            if new is not old and new not in goal.wild_kinds:
                changed = [*rest[:place], new, *rest[place:]]
                yield _Change(
                    "tile", holding(changed[0], changed[1:]), {}, {"tile": new.name, "old": old.name}
                )
        if place:
            yield _Change("winning_tile", holding(old, rest), {}, {"tile": old.name})


def _near_miss(change: _Change, report: Report, other: Report) -> NearMiss:
    had = {pattern.id: times for pattern, times in report.patterns}
    # Dora count only in a win, but they are not what the hand missed.
    gained = [
        pattern
        for pattern, times in other.patterns
        if times > had.get(pattern.id, 0) and (report.wins or not pattern.outside_minimum)
    ]
    named = [pattern for pattern in gained if pattern.id not in _GO_WITHOUT_SAYING]
    total = other.total or 0
    score = message("explain.score" if other.wins else "explain.score_too_low")
    values = {
        **change.words,
        "score": score.format(total=total, unit=report.rules.unit_name(total)),
        "patterns": in_a_sentence(named),
    }
    if change.code == "closed" and named:
        wording = message("explain.needs_closed" if len(named) == 1 else "explain.need_closed")
    else:
        values["change"] = message(f"explain.{change.code}").format(**values)
        wording = message("explain.adds" if named else "explain.raises")
    return NearMiss(change.code, total, other.wins, [each.id for each in gained], wording.format(**values))
