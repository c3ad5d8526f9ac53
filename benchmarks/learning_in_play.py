"""Measures how a table's own set is learnt from corrected hands, and whether it harms other tables.

    python benchmarks/learning_in_play.py [--photos FOLDER] [--slips 0.05] [--crowded] [--real]

Each design plays 24 rendered hands in turn, with fresh light, slant and blur. Five designs are invented.
Three are the faces of whole sets in FOLDER/dev/western-crops, pasted on rendered tiles.
"""

import argparse
import os
import random
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from tilesight.datasets.faces.ink import HEIGHT, WIDTH
from tilesight.datasets.faces.invented import InventedTiles
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.labelled import LabelledBox
from tilesight.datasets.scenes import arrange
from tilesight.datasets.scenes.deals import Deal, deal
from tilesight.datasets.scenes.render import photograph
from tilesight.datasets.scenes.surroundings import surround
from tilesight.imaging.boxes import overlap
from tilesight.imaging.decoding import decode
from tilesight.imaging.kinds import BACK, FLOWERS, NOT_A_TILE, PLAYING
from tilesight.scoring import Tile, TilesightError
from tilesight.vision import Reader, ScoredPhoto, TileSets
from tilesight.vision.evaluation.hands import TrueHand, evaluate_hand, read_true_hands

HANDS, WHOLE_SETS, INVENTED = 24, (3, 11, 66), 5
SAME_FACE = 0.4  # the overlap of two boxes, over their union
Labels = list[dict[str, Any]]


class PastedTiles(TileSet):
    """The faces that were cut from one picture of a set. It has only the kinds that the picture showed."""

    def __init__(self, crops: Path, source: int) -> None:
        super().__init__(source, Materials())
        for file in sorted(crops.glob(f"*/source-{source}-*")):
            face = cv2.resize(decode(file).pixels, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
            self._faces[file.parent.name] = face
        self.kinds = set(self._faces)
        self.colour = tuple(np.median(np.array([*self._faces.values()]), axis=(0, 1, 2)) / 255)


class Played(NamedTuple):
    is_exact: bool
    is_silently_wrong: bool
    is_doubted: bool
    has_new_kind: bool  # that no earlier hand of this design had


def dealt_from(kinds: set[str], rng: random.Random) -> Deal:
    """A winning hand with every tile face up."""
    while True:
        dealt = deal("mcr", rng)
        dealt.sets = [group[:3] for group in dealt.sets]
        dealt.bonus, dealt.rest = ([k for k in some if k in kinds] for some in (dealt.bonus, dealt.rest))
        if {kind for group in (*dealt.sets, dealt.pair) for kind in group} <= kinds:
            return dealt


def photos_of(tiles: TileSet, *, crowded: bool) -> Iterator[tuple[bytes, list[LabelledBox], list[Tile]]]:
    """Each hand's photo, every face in it, and the hand's tiles."""
    rng = random.Random(f"in play {type(tiles).__name__} {tiles.style.seed}")
    for _ in range(HANDS):
        dealt = dealt_from(getattr(tiles, "kinds", {*PLAYING, *FLOWERS}), rng)
        bodies, hand = rng.choice([arrange.one_row, arrange.melds_apart])(dealt, tiles, rng)
        others = surround(bodies, dealt.rest, tiles, rng) if crowded else []
        view = {"tilt": rng.uniform(0, 45), "yaw": rng.gauss(0, 8), "fill": rng.uniform(0.7, 0.95)}
        scene = photograph(bodies, others, tiles, rng, **view)
        yield scene.jpeg, [box for box in scene.boxes if box.kind not in (None, NOT_A_TILE)], list(hand.tiles)


def coarse(tiles: Sequence[Tile]) -> Counter[str]:
    return Counter("flower" if tile.is_bonus else tile.code for tile in tiles)


def corrections(scored: ScoredPhoto | None, truth: Sequence[LabelledBox], hand: Sequence[Tile]) -> Labels:
    """What the page sends for a player who mends each wrong tile and looks at each doubted one.

    The labels that the player chose are marked `corrected`.
    """
    doubted = {face for doubt in scored.report.review for face in doubt.faces} if scored else set()
    labels, lacking, unseen = [], Counter(tile.code for tile in hand), list(truth)
    for place, face in enumerate(scored.faces if scored else ()):
        true = max(truth, key=lambda box: overlap(box.box, face.box)[0])
        kind = true.kind if overlap(true.box, face.box)[0] > SAME_FACE else NOT_A_TILE
        if face.group != "ignored" and kind != BACK:
            is_wrong = kind != face.tile.code
            group = face.group if is_wrong or place in doubted else "ignored"
            labels.append({"tile": kind, "box": face.box, "group": group, "corrected": is_wrong})
            lacking[kind] -= 1
            unseen = [box for box in unseen if box is not true or kind == NOT_A_TILE]
    for box in sorted(unseen, key=lambda box: -box.box[3]):
        if lacking[box.kind] > 0:
            labels.append({"tile": box.kind, "box": box.box, "corrected": True})
            lacking[box.kind] -= 1
    return labels


def with_slips(labels: Labels, share: float, rng: random.Random) -> Labels:
    """Half of the slips hit the next tile on the palette, and half any tile."""

    def slip(kind: str) -> str:
        others = [other for other in PLAYING if other != kind]
        near = [other for other in others if other[1] == kind[1] and abs(int(other[0]) - int(kind[0])) == 1]
        return rng.choice(rng.choice([near or others, others]))

    return [
        label | {"tile": slip(label["tile"])} if label["corrected"] and rng.random() < share else label
        for label in labels
    ]


def read(reader: Reader, photo: bytes | Path, name: str | None, rules: str | None) -> ScoredPhoto | None:
    is_stored = name in [info.name for info in TileSets(reader).list()]
    try:
        return reader.score(photo, rules=rules, tileset=name if is_stored else None)
    except TilesightError as error:
        if error.code not in ("no_tiles", "wrong_game"):
            raise
        return None


def play(reader: Reader, name: str, tiles: TileSet, slips: float, *, crowded: bool) -> Iterator[Played]:
    rng, seen = random.Random(name), set()
    for photo, truth, hand in photos_of(tiles, crowded=crowded):
        scored = read(reader, photo, name, "mcr")
        is_exact = scored is not None and coarse(scored.report.hand.tiles) == coarse(hand)
        is_doubted = scored is None or bool(scored.report.review)
        yield Played(is_exact, not is_exact and not is_doubted, is_doubted, not coarse(hand).keys() <= seen)
        seen |= coarse(hand).keys()
        labels = with_slips(corrections(scored, truth, hand), slips, rng)
        TileSets(reader).improve(name, photo, labels, create=True)


def summary(hands: Sequence[Played]) -> str:
    exact, silent, doubted, _ = (sum(column) for column in zip(*hands, strict=True))
    new = sum(hand.has_new_kind and not hand.is_exact for hand in hands)
    return (
        f"{exact} of {len(hands)} exact ({new} of the others had a kind never played before), "
        f"{silent} wrong with an empty review, {doubted} with a review"
    )


def tables(reader: Reader, designs: dict[str, TileSet], slips: float, *, crowded: bool) -> None:
    games = {}
    for name, tiles in designs.items():
        games[name] = list(play(reader, name, tiles, slips, crowded=crowded))
        marks = "".join(
            "." if hand.is_exact else "!" if hand.is_silently_wrong else "x" for hand in games[name]
        )
        print(f"{name:<12}{marks}", flush=True)
    for sort, names in groupby(games, lambda name: name.split()[0]):
        own = [games[name] for name in names]
        curve = [sum(h.is_exact for game in own for h in game[at : at + 4]) for at in range(0, HANDS, 4)]
        print(f"{sort}: exact in each four hands, of {4 * len(own)}: {curve}")
        print(f"{sort}, last twelve: {summary([hand for game in own for hand in game[-12:]])}")
    print(f"All, last twelve: {summary([hand for game in games.values() for hand in game[-12:]])}")


def true_labels(scored: ScoredPhoto, truth: TrueHand) -> Labels:
    """The truth has no boxes, so only faces that it plainly bears out or corrects are labelled."""
    faces = [face for face in scored.faces if face.group != "ignored"]
    wanted, got = Counter(truth.tiles), Counter(face.tile for face in faces if not face.tile.is_bonus)
    missing, extra = wanted - got, got - wanted
    doubted = [scored.faces[face] for doubt in scored.report.review for face in doubt.faces]
    labels = []
    for face in sorted(faces, key=lambda face: face.confidence):
        if extra[face.tile] > 0 and len(missing) == 1 and missing.total() == extra.total():
            labels.append({"tile": next(iter(missing)).code, "box": face.box})
            missing, extra = missing - Counter([*missing]), extra - Counter([face.tile])
        else:
            is_confirmed = face in doubted and got[face.tile] == wanted[face.tile] > 0
            labels.append(
                {"tile": face.tile.code, "box": face.box, "group": "" if is_confirmed else "ignored"}
            )
    return labels


def real_hands(reader: Reader, photos: Path, names: Sequence[str]) -> None:
    hands = read_true_hands(photos / "dev/hands.jsonl")
    exact = {hand.photo for hand in hands if not evaluate_hand(reader, hand).miss}
    print(f"Real hands with no set: {len(exact)} of {len(hands)} exact", flush=True)

    def compare(title: str, now: set[Path]) -> None:
        lost = sorted(photo.name for photo in exact - now)
        print(f"Real hands {title}: {len(now - exact)} gained, {len(lost)} lost", *lost, flush=True)

    for name in names:
        compare(f"with {name}", {h.photo for h in hands if not evaluate_hand(reader, h, tileset=name).miss})
    in_play = set()
    for hand in hands:
        name = f"real {hand.set}"
        scored = read(reader, hand.photo, name, hand.rules)
        if scored and coarse(scored.report.hand.tiles) == coarse(hand.tiles) + Counter(flower=hand.flowers):
            in_play.add(hand.photo)
        if scored and (labels := true_labels(scored, hand)):
            TileSets(reader).improve(name, hand.photo, labels, create=True)
    compare("played in order within their own sets", in_play)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--photos", type=Path, metavar="FOLDER", help="without it, only invented designs play"
    )
    parser.add_argument("--slips", type=float, default=0, help="the share of corrections that are wrong")
    parser.add_argument("--crowded", action="store_true", help="put discards and walls round each hand")
    parser.add_argument("--real", action="store_true", help="then read the real hands with each set")
    parser.add_argument("--seed", type=int, default=0, help="that of the first invented design")
    given = parser.parse_args()
    designs: dict[str, TileSet] = {}
    for source in WHOLE_SETS if given.photos else ():
        designs[f"pasted {source}"] = PastedTiles(given.photos / "dev/western-crops", source)
    designs |= {f"invented {seed}": InventedTiles(seed) for seed in range(given.seed, given.seed + INVENTED)}
    with tempfile.TemporaryDirectory() as home:
        os.environ["TILESIGHT_HOME"] = home
        reader = Reader()
        tables(reader, designs, given.slips, crowded=given.crowded)
        if given.real and given.photos:
            real_hands(reader, given.photos, list(designs))


if __name__ == "__main__":
    main()
