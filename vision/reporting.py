"""Turns the decoder's readings into what a caller is given."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.imaging.kinds import BACK, NOT_A_TILE
from tilesight.imaging.pixels import Picture
from tilesight.scoring import Doubt, Hand, Situation, Tile, TilesightError, score
from tilesight.vision.classify.red_fives import is_red
from tilesight.vision.decoder import faces_among
from tilesight.vision.decoder.counting import code_of
from tilesight.vision.decoder.doubts import Finding, differences, is_no_tile, name_of
from tilesight.vision.decoder.grouping import Groups, grouped
from tilesight.vision.decoder.hypotheses import Hypothesis
from tilesight.vision.decoder.ranking import Ranking
from tilesight.vision.detect.acceptance import collides
from tilesight.vision.faces import Alternative, Face, SeenFace, in_reading_order
from tilesight.vision.results import FaceChange, FacePlace, OtherReading, Reading, ScoredPhoto

Place = tuple[str, int | None]  # a group, and the index in that list of the hand

_ALTERNATIVES, _LEAST_ALTERNATIVE = 3, 0.002
_SURE = 0.85  # the chance of a name
_MOST_INDICATORS = 5


@dataclass(frozen=True)
class Seen:
    """The proposals in a picture, before any hand is made of them."""

    picture: Picture
    faces: Sequence[Face]
    truncated: bool = False
    quarters: int = 0  # the turns that brought them upright, which will serve for the next frame too
    tileset: str | None = None

    @property
    def size(self) -> tuple[int, int]:
        return self.picture.width, self.picture.height


class Said(NamedTuple):
    """What the caller says of the hand. It overrules the photo."""

    situation: Situation = Situation()
    claimed: str | None = None
    winning_tile: str | Tile | None = None


def reading_of(seen: Seen, kinds: Mapping[Face, str]) -> Reading:
    faces = tuple(_shown(face, kinds[face]) for face in in_reading_order(list(kinds)))
    return Reading(*seen.size, faces, seen.picture, truncated=seen.truncated, tileset=seen.tileset)


def scored_photo(seen: Seen, ranking: Ranking, findings: Sequence[Finding], said: Said) -> ScoredPhoto:
    best, situation = ranking.best, said.situation
    groups, table, rules = grouped(best), best.table, best.game.rules
    hand = groups.hand.corrected(claimed=said.claimed, winning_tile=said.winning_tile)
    if best.game.set_aside and situation.is_unsaid("norths"):
        situation = Situation(**situation.to_json(), norths=len(groups.norths))
    if not any(meld.is_hidden for meld in hand.melds):
        findings = [each for each in findings if each.code != "hidden_kong"]

    others = {
        face: kind
        for face, kind in faces_among(seen.faces, table).items()
        if face not in best.kinds and not any(collides(face, own) for own in best.kinds)
    }
    in_question = [face for each in findings for face in each.faces]
    in_question += [d.face for other in ranking.runners_up for d in differences(best, other)]
    kinds = {face: table.kind(face) if face in table.places else face.kind for face in in_question}
    kinds |= {face: face.overruled for face in kinds if face.overruled and face.kind == NOT_A_TILE}
    kinds = others | kinds | dict(groups.kinds)
    numbers = {face: number for number, face in enumerate(in_reading_order(list(kinds)))}

    places = _places_in(hand, groups)
    review = [Doubt(code, text, tuple(numbers[face] for face in about)) for code, text, about in findings]
    fronts = {face: kind for face, kind in others.items() if _is_sure_front(best, face, kind)}
    is_unsaid = "dora_indicators" in rules.asks and situation.dora_indicators is None
    return ScoredPhoto(
        *seen.size,
        tuple(_shown(face, kinds[face], *places.get(face, ("ignored", None))) for face in numbers),
        seen.picture,
        score(hand, rules, situation).with_doubts(review),
        _indicators(best, others) if is_unsaid else (),
        round(ranking.chance, 3),
        tuple(_other_reading(ranking, other, numbers, said) for other in ranking.runners_up),
        tuple(sorted(map(Tile, fronts.values()))),
        truncated=seen.truncated,
        tileset=seen.tileset,
    )


def _is_sure_front(best: Hypothesis, face: Face, kind: str) -> bool:
    is_tile = face not in best.table.places or best.table.thing(face, "front") > 0.5
    return is_tile and kind != BACK and face.chances.get(kind, 0) > _SURE


def _indicators(best: Hypothesis, others: Mapping[Face, str]) -> tuple[Tile, ...]:
    """They are only ever offered, as the answer to that question."""
    likely = [
        f for f, chance in zip(best.table.faces, best.table.verdicts.indicator, strict=True) if chance > 0.5
    ]
    faces = in_reading_order([face for face in likely if best.game.supply.get(others.get(face, BACK))])
    return tuple(Tile(others[face]) for face in faces[:_MOST_INDICATORS])


def _other_reading(
    ranking: Ranking, other: Hypothesis, numbers: Mapping[Face, int], said: Said
) -> OtherReading:
    groups = grouped(other)
    hand = groups.hand
    with suppress(TilesightError):  # what was said may be of tiles that this reading lacks
        hand = hand.corrected(claimed=said.claimed, winning_tile=said.winning_tile)

    def number(face: Face) -> int:
        """A second box on one of the hand's tiles is not listed."""
        return numbers[face if face in numbers else min(numbers, key=lambda f: abs(f.centre - face.centre))]

    places = (
        FacePlace(number(f), Tile(groups.kinds[f]), *place) for f, place in _places_in(hand, groups).items()
    )
    return OtherReading(
        hand,
        round(ranking.chances[other], 3),
        other.game.rules.name,
        len(groups.norths),
        tuple(_changes(ranking.best, other, groups, numbers)),
        tuple(sorted(places)),
    )


def _changes(
    best: Hypothesis, other: Hypothesis, groups: Groups, numbers: Mapping[Face, int]
) -> Iterator[FaceChange]:
    for face, kind, theirs in differences(best, other):
        if theirs is None:
            change = "no_tile" if is_no_tile(best, face) else "left_out"
            yield FaceChange(numbers[face], change, None, message(f"change.{change}"))
        else:
            change = "renamed" if kind else "winning" if face is groups.winning else "added"
            text = message(f"change.{change}").format(**({"tile": name_of(theirs)} if kind else {}))
            yield FaceChange(numbers[face], change, Tile(groups.kinds.get(face) or code_of(theirs)), text)


def _shown(face: Face, kind: str, group: str | None = None, index: int | None = None) -> SeenFace:
    others = [(k, chance) for k, chance in face.chances.items() if k not in (kind, NOT_A_TILE)]
    likely = [(k, chance) for k, chance in others[:_ALTERNATIVES] if chance >= _LEAST_ALTERNATIVE]
    left, top, right, bottom = map(round, face.box)
    return SeenFace(
        Tile(kind),
        round(face.chances.get(kind, 0), 3),
        tuple(Alternative(Tile(k), round(chance, 3)) for k, chance in likely),
        (left, top, right, bottom),
        round(face.angle or 0) % 360,
        group,
        index,
        is_red(face, kind),
    )


def _places_in(hand: Hand, groups: Groups) -> Mapping[Face, Place]:
    """`hand` has the tiles of `groups`, perhaps regrouped by the player."""
    places: dict[Face, Place] = {face: ("north", index) for index, face in enumerate(groups.norths)}
    unmatched = list(enumerate(hand.melds))
    stands_for = dict(groups.kinds)
    for meld, faces in zip(groups.hand.melds, groups.melds, strict=True):
        same = (pair for pair in unmatched if pair[1].tiles == meld.tiles)
        if match := next(same, None):
            unmatched.remove(match)
            places.update(dict.fromkeys(faces, ("meld", match[0])))
        else:
            missing = list(meld.tiles)
            for face in sorted(faces, key=lambda face: stands_for[face] == BACK):
                stands_for[face] = missing[0].code if stands_for[face] == BACK else stands_for[face]
                missing.remove(Tile(stands_for[face]))
    pool = defaultdict(list)
    for face in sorted(in_reading_order(list(groups.kinds)), key=lambda face: face is groups.winning):
        if face not in places:
            pool[stands_for[face]].append(face)

    def take(tiles: Iterable[Tile], group: str, index: int, end: int = 0) -> None:
        for tile in tiles:
            if faces := pool[tile.code] or pool[BACK]:
                places[faces.pop(end)] = (group, index)

    take([hand.winning_tile] if hand.winning_tile else [], "winning", 0, end=-1)
    for index, meld in unmatched:
        take(meld.tiles, "meld", index)
    for group, tiles in (("concealed", hand.concealed), ("bonus", hand.bonus)):
        for index, tile in enumerate(tiles):
            take([tile], group, index)
    return places
