"""Hand by hand: what was scored, against a file of true hands."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from PIL import Image

from tilesight.base.inputs import decode_text, parse_json
from tilesight.base.schema import Range, read
from tilesight.imaging.decoding import decode
from tilesight.imaging.photos import PhotoSource
from tilesight.scoring import Hand, Meld, Tile, TilesightError, format_tiles, parse_tiles
from tilesight.vision.local.reader import Reader
from tilesight.vision.results import ScoredPhoto

MAX_FILE_BYTES = 50_000_000
_Flowers = Annotated[int, Range(0, 100)]
_CHANCE_BANDS = (0, 0.5, 0.8, 0.95, 0.99, 1.01)


@dataclass(frozen=True)
class TrueHand:
    photo: Path
    set: str
    tiles: tuple[Tile, ...]
    flowers: int
    complete: bool
    rules: str | None
    exposed: tuple[tuple[Tile, ...], ...] | None
    winning_tile: Tile | None
    hand: Hand | None  # every group, where that is known
    red_fives: tuple[Tile, ...] | None = None


@dataclass(frozen=True)
class HandResult:
    truth: TrueHand
    read: str
    miss: str | None  # the stage at fault: detection, naming or layout
    complete: bool
    review: tuple[str, ...]
    exposed_right: bool | None  # None where the truth does not say
    winning_tile_right: bool | None
    groups_right: bool | None
    red_fives_right: bool | None  # and the hand exact
    chance: float = 0
    is_offered: bool = False  # whether a runner-up is exact


def _true_hand(entry: Any, folder: Path) -> TrueHand:
    places = [folder / entry["photo"], folder.parent / entry["photo"]]
    exposed, red = entry.get("exposed"), entry.get("red_fives")
    return TrueHand(
        next((place for place in places if place.exists()), places[0]),
        str(entry.get("set") or "all"),
        tuple(sorted(parse_tiles(entry["tiles"]))),
        read(_Flowers, entry.get("flowers", 0), "bad_labels", "flowers"),
        read(bool, entry.get("complete", True), "bad_labels", "complete"),
        entry.get("rules"),
        None if exposed is None else tuple(sorted(tuple(sorted(parse_tiles(meld))) for meld in exposed)),
        Tile(entry["winning_tile"]) if entry.get("winning_tile") else None,
        Hand.from_json(entry["hand"]) if "hand" in entry else None,
        None if red is None else tuple(sorted(parse_tiles(red if isinstance(red, str) else " ".join(red)))),
    )


def read_true_hands(path: Path) -> list[TrueHand]:
    """A photo's path starts from the file's folder, or from the one above."""
    try:
        with path.open("rb") as file:
            saved = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise TilesightError("bad_labels", f"{path.name!r} cannot be read: {error.strerror}.") from None
    if len(saved) > MAX_FILE_BYTES:
        raise TilesightError("too_large", f"A file of hands may have {MAX_FILE_BYTES // 10**6} MB at most.")
    hands = []
    for number, line in enumerate(decode_text(saved, "bad_labels").splitlines(), 1):
        try:
            hands += [_true_hand(parse_json(line, "bad_labels"), path.parent)] if line.strip() else []
        except (
            ValueError,
            KeyError,
            TypeError,
            AttributeError,
            RecursionError,
            OSError,
            TilesightError,
        ) as error:
            reason = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise TilesightError(
                "bad_labels", f"Line {number} of {path.name!r} is not a hand: {reason}."
            ) from None
    if not hands:
        raise TilesightError("bad_labels", f"{path.name!r} lists no hands.")
    return hands


def _turned(photo: Path, degrees: int) -> PhotoSource:
    if not degrees:
        return photo
    turned = io.BytesIO()
    Image.fromarray(decode(photo).pixels).rotate(-degrees, expand=True).save(turned, "JPEG", quality=95)
    return turned.getvalue()


def _coarse(tiles: Sequence[Tile]) -> Counter[str]:
    return Counter("flower" if tile.is_bonus else tile.code for tile in tiles)


def _wanted(truth: TrueHand) -> Counter[str]:
    return _coarse(truth.tiles) + Counter(flower=truth.flowers)


def _stage_at_fault(truth: TrueHand, scored: ScoredPhoto) -> str | None:
    wanted, got = _wanted(truth), _coarse(scored.report.hand.tiles)
    if got == wanted:
        return None
    missing, extra = (wanted - got).total(), (got - wanted).total()
    if missing == extra and missing < wanted.total() / 2:
        return "naming"
    left_out = _coarse([face.tile for face in scored.faces if face.group == "ignored"])
    if wanted - got <= left_out:
        return "layout"
    return "detection" if missing > extra else "naming"


def _groups(hand: Hand) -> object:
    melds = sorted((meld.tiles, meld.concealed) for meld in hand.melds)
    return hand.concealed, melds, hand.winning_tile, len(hand.bonus)


def _exposed(melds: Sequence[Meld]) -> tuple[tuple[Tile, ...], ...]:
    return tuple(sorted(meld.tiles for meld in melds if not meld.concealed))


def evaluate_hand(
    reader: Reader, truth: TrueHand, *, turn: int = 0, tileset: str | None = None
) -> HandResult:
    try:
        scored = reader.score(_turned(truth.photo, turn), rules=truth.rules, tileset=tileset)
    except TilesightError as error:
        if error.code not in ("no_tiles", "wrong_game"):
            raise
        hand, complete, review, red = Hand(), False, [error.code], []
        chance, is_offered = 0.0, False
        miss: str | None = "detection" if error.code == "no_tiles" else "naming"
    else:
        hand, complete, miss = scored.report.hand, scored.report.complete, _stage_at_fault(truth, scored)
        review = [doubt.code for doubt in scored.report.review]
        red = sorted(face.tile for face in scored.faces if face.red and face.group != "ignored")
        chance = scored.chance
        is_offered = any(_coarse(other.hand.tiles) == _wanted(truth) for other in scored.other_readings)
    return HandResult(
        truth,
        str(hand),
        miss,
        complete,
        tuple(review),
        None if truth.exposed is None else _exposed(hand.melds) == truth.exposed,
        None if truth.winning_tile is None else hand.winning_tile is truth.winning_tile,
        None if truth.hand is None else _groups(hand) == _groups(truth.hand),
        None if truth.red_fives is None else not miss and tuple(red) == truth.red_fives,
        chance,
        is_offered,
    )


def calibration(readings: Sequence[tuple[float, bool]]) -> list[dict[str, float]]:
    """For each band of chances that has readings: their mean chance, and how many were right."""
    bands = [[each for each in readings if low <= each[0] < high] for low, high in pairwise(_CHANCE_BANDS)]
    return [
        {"chance": round(fmean(c for c, _ in band), 3), "right": sum(r for _, r in band), "of": len(band)}
        for band in bands
        if band
    ]


def _tally(results: Sequence[HandResult]) -> dict[str, Any]:
    def right_of(checks: Sequence[bool | None]) -> dict[str, int]:
        return {"right": checks.count(True), "of": len(checks) - checks.count(None)}

    read_right = [result for result in results if not result.miss and result.truth.complete]
    misses = Counter(result.miss for result in results)
    return {
        "hands": len(results),
        "exact": misses[None],
        "with_runners_up": sum(not result.miss or result.is_offered for result in results),
        "misses": {stage: misses[stage] for stage in ("detection", "naming", "layout")},
        "wrong_without_review": sum(bool(result.miss) and not result.review for result in results),
        "right_and_complete": len(read_right),
        "right_with_review": sum(bool(result.review) for result in read_right),
        "incomplete": sum(not result.truth.complete for result in results),
        "invented_wins": sum(result.complete and not result.truth.complete for result in results),
        "exposed": right_of([result.exposed_right for result in results]),
        "winning_tile": right_of([result.winning_tile_right for result in results]),
        "groups": right_of([result.groups_right for result in results]),
        "red_fives": right_of([result.red_fives_right for result in results]),
    }


def summarise(results: Sequence[HandResult]) -> dict[str, Any]:
    """The totals, the same by set, and every photo that was wrong or was sent for review."""
    sets = sorted({result.truth.set for result in results})
    notes = []
    for result in results:
        truth = result.truth
        is_misgrouped = False in (result.exposed_right, result.winning_tile_right, result.groups_right)
        fault = result.miss or (
            "red" if result.red_fives_right is False else "groups" if is_misgrouped else None
        )
        if fault or (result.review and truth.complete):
            notes.append(
                {
                    "photo": str(truth.photo),
                    "fault": fault,
                    "truth": str(truth.hand or f"{format_tiles(truth.tiles)}, {truth.flowers} flowers"),
                    "read": result.read,
                    "review": list(result.review),
                }
            )
    by_set = {name: _tally([result for result in results if result.truth.set == name]) for name in sets}
    chances = calibration([(result.chance, not result.miss) for result in results])
    return {**_tally(results), "calibration": chances, "sets": by_set, "photos": notes}
