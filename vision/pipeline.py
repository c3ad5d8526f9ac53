"""The way that a photo takes: decode, detect, name, accept, lay out, look again, score.

Each stage is a function of values. Whatever needs pixels, a network or a stored set awaits the host.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tilesight.base.messages import message
from tilesight.imaging.crops import Pixels
from tilesight.imaging.pixels import Picture
from tilesight.models.detector import Detection
from tilesight.scoring import RulesSpec, Situation, Tile, TilesightError, load_rules
from tilesight.scoring import score as score_hand
from tilesight.vision.advice import advise
from tilesight.vision.choosing import ChosenHand, choose_hand, faces_of, game_on_table
from tilesight.vision.classify.blanks import with_blanks_checked
from tilesight.vision.classify.naming import name_faces
from tilesight.vision.classify.red_fives import red_five_findings, with_red_fives
from tilesight.vision.detect.acceptance import accepted
from tilesight.vision.detect.closer import look_closer
from tilesight.vision.detect.search import Candidates, Namer, find_candidates
from tilesight.vision.faces import Face
from tilesight.vision.host import Host
from tilesight.vision.kong_backs import with_kong_backs
from tilesight.vision.layout import Finding, Layout
from tilesight.vision.region import Region
from tilesight.vision.rereading import STRETCHES, disagreements, is_worth_rereading, replaces
from tilesight.vision.results import Reading, ScoredPhoto, Seen, limit_findings, reading_of, scored_photo
from tilesight.vision.second_look import look_again
from tilesight.vision.tilesets.match.cache import matcher_for
from tilesight.vision.view import open_view


async def score(
    host: Host,
    photo: bytes | Picture,
    *,
    rules: RulesSpec | None = None,
    situation: Situation | Mapping[str, Any] | None = None,
    claimed: str | None = None,
    winning_tile: str | Tile | None = None,
    tileset: str | None = None,
    region: Region | None = None,
) -> ScoredPhoto:
    """Finds the winner's hand and scores it."""
    given, situation = None if rules is None else load_rules(rules), _situation(situation)
    namer = await _namer(host, tileset, for_hand=True)

    view = await open_view(host.pixels, photo, region)
    candidates = await find_candidates(host, view, namer)
    game = game_on_table(accepted(candidates.faces), given)

    async def hand_in(found: Candidates) -> tuple[Seen, ChosenHand | None]:
        faces = await with_blanks_checked(host.pixels, found.view.picture, faces_of(game, found.faces))
        if chosen := choose_hand(faces, given, situation.wilds):
            revised = await look_again(host, found, faces, chosen.layout, namer, game)
            revised = await with_kong_backs(host.pixels, found, revised, chosen.layout)
            if revised != faces:
                faces, chosen = revised, choose_hand(revised, given, situation.wilds)
        return Seen(found.view.picture, faces, found.truncated), chosen

    seen, first = await hand_in(candidates)
    if first and is_worth_rereading(first.layout):
        thorough = await _namer(host, tileset, for_hand=False)
        for stretch in STRETCHES:
            again, new = await hand_in(
                await look_closer(host, candidates, first.layout.faces, thorough, stretch)
            )
            if new and replaces(new.layout, first.layout):
                doubts = disagreements(new.layout, first.layout)
                return await _scored(host, again, new, situation, claimed, winning_tile, doubts)
    return await _scored(host, seen, first, situation, claimed, winning_tile)


async def read(
    host: Host,
    photo: bytes | Picture,
    *,
    rules: RulesSpec | None = None,
    tileset: str | None = None,
    region: Region | None = None,
) -> Reading:
    """Every face in a photo. `rules` only narrows the kinds."""
    game = None if rules is None else load_rules(rules).game
    namer = await _namer(host, tileset, for_hand=False)

    view = await open_view(host.pixels, photo, region)
    candidates = await find_candidates(host, view, namer)
    return reading_of(Seen(candidates.view.picture, faces_of(game, candidates.faces), candidates.truncated))


async def find_faces(
    host: Host,
    photo: bytes | Picture,
    *,
    rules: RulesSpec | None = None,
    tileset: str | None = None,
    region: Region | None = None,
    quarters: int = 0,
) -> Seen:
    """The first half of `score`, for a caller that merges the faces of several frames.

    It spends no time on tiny faces. `quarters` are those of the frame before.
    """
    given = None if rules is None else load_rules(rules)
    namer = await _namer(host, tileset, for_hand=True)

    view = replace(await open_view(host.pixels, photo, region), quarters=quarters, is_frame=True)
    candidates = await find_candidates(host, view, namer)
    game = given.game if given else game_on_table(accepted(candidates.faces), None)
    faces = await with_blanks_checked(host.pixels, candidates.view.picture, faces_of(game, candidates.faces))
    return Seen(candidates.view.picture, faces, candidates.truncated, candidates.view.quarters)


async def score_faces(
    host: Host,
    seen: Seen,
    *,
    rules: RulesSpec | None = None,
    situation: Situation | Mapping[str, Any] | None = None,
    claimed: str | None = None,
    winning_tile: str | Tile | None = None,
    doubts: Sequence[Finding] = (),
) -> ScoredPhoto:
    """The second half of `score`. The caller's own `doubts` go into the review."""
    given, situation = None if rules is None else load_rules(rules), _situation(situation)
    chosen = choose_hand(seen.faces, given, situation.wilds)
    return await _scored(host, seen, chosen, situation, claimed, winning_tile, doubts)


async def _scored(
    host: Host,
    seen: Seen,
    chosen: ChosenHand | None,
    situation: Situation,
    claimed: str | None,
    winning_tile: str | Tile | None,
    doubts: Sequence[Finding] = (),
) -> ScoredPhoto:
    if chosen is None:
        advice = [text for _, text, _ in await advise(host.pixels, seen.picture, [])]
        text = message("photo.no_tiles").format(advice=advice[0] if advice else message("photo.face_up"))
        raise TilesightError("no_tiles", text)
    layout, rules = chosen
    hand = with_red_fives(layout).corrected(claimed=claimed, winning_tile=winning_tile)
    is_hidden = any(meld.is_hidden for meld in hand.melds)
    findings = [*(each for each in layout.findings if each[0] != "hidden_kong" or is_hidden), *doubts]
    if findings:
        findings += await advise(
            host.pixels, seen.picture, layout.faces, layout.holes if layout.surplus < 0 else ()
        )
    findings += [*red_five_findings(layout, rules, host.networks.manifest), *limit_findings(seen)]
    return scored_photo(
        seen, layout, hand, score_hand(hand, rules, situation), findings, _offered(layout, situation)
    )


def _offered(layout: Layout, situation: Situation) -> tuple[Tile, ...]:
    is_unsaid = situation.dora_indicators is None
    return tuple(Tile(face.kind) for face in layout.indicators) if is_unsaid else ()


async def _namer(host: Host, tileset: str | None, *, for_hand: bool) -> Namer:
    """Names faces by the classifier, and then by the learnt set if there is one."""
    matcher = None if tileset is None else await matcher_for(host, tileset)

    async def name(pixels: Pixels, detections: Sequence[Detection]) -> list[Face]:
        faces = await name_faces(host, pixels, detections, for_hand=for_hand)
        return await matcher.renamed(host, pixels, faces) if matcher else faces

    return name


def _situation(given: Situation | Mapping[str, Any] | None) -> Situation:
    return given if isinstance(given, Situation) else Situation.from_json(given)
