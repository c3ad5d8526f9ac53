"""The way that a photo takes: propose faces, name them, rank the hypotheses, and score the best.

Each stage is a function of values. Whatever needs pixels, a network or a stored set awaits the host.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from tilesight.base.messages import message
from tilesight.imaging.pixels import Picture
from tilesight.models.detector import MAX_FACES
from tilesight.scoring import RulesSpec, Situation, Tile, TilesightError, load_rules
from tilesight.vision.advice import advise, cut_off
from tilesight.vision.classify.red_fives import unsure_fives
from tilesight.vision.decoder import decode, faces_among, weighed
from tilesight.vision.decoder.doubts import Finding, about_learnt, doubts_about
from tilesight.vision.decoder.games import game_on_table, of_game, rules_to_try
from tilesight.vision.decoder.ranking import Ranking
from tilesight.vision.detect.closer import look_closer
from tilesight.vision.detect.search import Candidates
from tilesight.vision.host import Host
from tilesight.vision.proposing import FaceNamer, namer_for, propose
from tilesight.vision.region import Region
from tilesight.vision.reporting import Said, Seen, reading_of, scored_photo
from tilesight.vision.results import Reading, ScoredPhoto
from tilesight.vision.view import open_view

# The chance of a reading that needs no closer look. One that is a tile short is never very sure.
SURE_ENOUGH, _SURE_IF_READY = 0.8, 0.6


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
    given = None if rules is None else load_rules(rules)
    situation = situation if isinstance(situation, Situation) else Situation.from_json(situation)
    namer = await namer_for(host, tileset)

    found = await propose(host, await open_view(host.pixels, photo, region), namer)
    game = game_on_table(found.faces, given)
    games = rules_to_try(game, given, situation.wilds)
    seen = seen_in(found, game, namer)
    ranking = decode(seen.faces, seen.size, games)

    if ranking and ranking.chance < (_SURE_IF_READY if ranking.best.count.surplus == -1 else SURE_ENOUGH):
        closer = seen_in(await look_closer(host, found, list(ranking.best.kinds), namer), game, namer)
        if (again := decode(closer.faces, closer.size, games)) and again.chance > ranking.chance:
            seen, ranking = closer, again

    if ranking is None:
        advice = [each.message for each in await advise(host.pixels, seen.picture, [])]
        text = message("photo.no_tiles").format(advice=advice[0] if advice else message("photo.face_up"))
        raise TilesightError("no_tiles", text)
    findings = await review(host, seen, ranking)
    return scored_photo(seen, ranking, findings, Said(situation, claimed, winning_tile))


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
    namer = await namer_for(host, tileset, "faces")

    found = await propose(host, await open_view(host.pixels, photo, region), namer)
    seen = seen_in(found, game, namer)
    return reading_of(seen, faces_among(seen.faces, weighed(seen.faces, seen.size)))


def seen_in(found: Candidates, game: str | None, namer: FaceNamer) -> Seen:
    view = found.view
    return Seen(view.picture, of_game(game, found.faces), found.truncated, view.quarters, namer.tileset)


async def review(host: Host, seen: Seen, ranking: Ranking, doubts: Sequence[Finding] = ()) -> list[Finding]:
    """Every doubt about the best reading, with the caller's own, and advice for the next photo."""
    best, faces = ranking.best, list(ranking.best.kinds)
    findings = [*doubts_about(ranking), *about_learnt(best, seen.faces), *doubts]
    # A complete hand vouches for its playing tiles in a poor photo, but not for its flowers.
    if findings or not best.game.aside.isdisjoint(best.kinds.values()):
        findings += await advise(host.pixels, seen.picture, faces)
    findings += cut_off(seen.picture, faces)
    if best.game.rules.has_red_fives and (fives := unsure_fives(best.kinds, host.networks.manifest)):
        findings.append(Finding("red_five", message("photo.red_five"), fives))
    if seen.truncated:
        findings.append(Finding("too_many_faces", message("photo.too_many_faces").format(limit=MAX_FACES)))
    return findings
