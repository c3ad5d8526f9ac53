"""`tilesight advise`"""

from argparse import Namespace
from functools import partial

from tilesight.base.messages import message
from tilesight.cli.arguments import JSON, MODEL, REGION, RULES, TILESET, Flag, UsageError, bad_option, command
from tilesight.cli.files.photos import Photos, is_path
from tilesight.cli.jobs import Job, print_reply, refuse_all
from tilesight.cli.situation import SITUATION_FLAGS, situation_from
from tilesight.cli.views.advice import show_advice
from tilesight.scoring import Hand, TilesightError, load_rules, parse_tiles
from tilesight.scoring.advice import Advice, advise_on_photo
from tilesight.scoring.advice import advise as advise_on_hand


@command(
    "HAND_OR_PHOTO...",
    Flag(
        "inputs",
        nargs="*",
        metavar="HAND_OR_PHOTO",
        help="each is advised on in turn; a folder gives its photos",
    ),
    RULES,
    Flag("--gone", action="append", metavar="TILES", help='tiles that can no longer be drawn, as "11z 5p"'),
    Flag("--claimed", metavar="SETS", help='the claimed sets, as "777z 123m", or "none"'),
    *(REGION, TILESET, MODEL, JSON),
    *SITUATION_FLAGS,
)
def advise(given: Namespace) -> int:
    """Say how far a hand is from ready, what to discard, and what each wait would score.

    Give a hand in quotes, such as "123m456p789s11225z", or a photo. The other
    face-up tiles in a photo are counted as gone.
    """
    inputs, language = given.inputs, given.language
    if not inputs:
        raise UsageError("give a hand in quotes, or a photo")
    paths = [text for text in inputs if is_path(text)]
    try:
        if given.region is not None and not paths:
            raise bad_option(message("command.region_needs_photo"))
        rules = None if given.rules is None else load_rules(given.rules)
        situation, gone = situation_from(given), parse_tiles(" ".join(given.gone or ()))
        photos = Photos(paths, given)
    except TilesightError as error:
        return refuse_all(error, len(inputs), given.json, language)

    def on_hand(text: str) -> Advice:
        return advise_on_hand(Hand.parse(text).corrected(claimed=given.claimed), rules, situation, gone=gone)

    def on_photo(path: str) -> Advice:
        options = {"tileset": given.tileset, "region": given.region, "claimed": given.claimed}
        return advise_on_photo(
            photos.reader.score(path, rules=rules, situation=situation, **options), gone=gone
        )

    def show(job: Job[Advice], advice: Advice) -> None:
        if given.json:
            print_reply(job, advice.to_json(language))
        else:
            show_advice(advice, job.source, language)

    jobs: list[Job[Advice]] = []
    for number, text in enumerate(inputs, 1):
        if is_path(text):
            jobs += photos.jobs(text, on_photo)
        else:
            jobs.append(Job(f"#{number}" if len(inputs) > 1 else None, partial(on_hand, text)))
    return photos.run(jobs, show)
