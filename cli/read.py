"""`tilesight read`"""

from argparse import Namespace
from functools import partial

from tilesight.cli.arguments import Command
from tilesight.cli.display import show_faces
from tilesight.cli.jobs import Photos, refuse_all, run_jobs
from tilesight.cli.output import choose_language
from tilesight.scoring import TilesightError, load_rules


def _read(given: Namespace) -> int:
    """List every tile in a picture, whether or not they make a hand.

    --rules only narrows the kinds to mahjong tiles or Xiangqi pieces.
    """
    language = choose_language(given.language)
    try:
        rules = None if given.rules is None else load_rules(given.rules)
        photos = Photos(given.photos, given.model, given.annotate, language)
    except TilesightError as error:
        return refuse_all(error, len(given.photos), given.json, language)
    jobs = [
        photos.job(path, lambda reader, photo: reader.read(photo, rules=rules, tileset=given.tileset))
        for path in given.photos
    ]
    show = None if given.json else partial(show_faces, language=language)
    return run_jobs(jobs, show, language, workers=photos.workers, progress=photos.progress(len(jobs)))


command = Command("read", "PHOTO...", _read)
command.add_argument("photos", nargs="+", metavar="PHOTO", help="each is read in turn")
command.add_photo_options()
