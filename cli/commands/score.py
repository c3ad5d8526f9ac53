"""`tilesight score`"""

from argparse import Namespace
from functools import partial
from itertools import chain
from typing import NamedTuple

from tilesight.base.messages import message
from tilesight.cli.arguments import (
    ANNOTATE,
    JSON,
    MODEL,
    OVERWRITE,
    REGION,
    RULES,
    TILESET,
    Flag,
    UsageError,
    bad_option,
    command,
    switch,
)
from tilesight.cli.files.batch import batch_lines
from tilesight.cli.files.photos import Photos, is_path
from tilesight.cli.jobs import Job, print_reply, refuse_all, run_jobs
from tilesight.cli.situation import SITUATION_FLAGS, situation_from
from tilesight.cli.terminal.output import remark
from tilesight.cli.views.report import show_report
from tilesight.cli.views.words import Json
from tilesight.scoring import Report, RuleSet, TilesightError, explain, load_rules, score_request

_LONGEST_FRAGMENT = 8


class _Scored(NamedTuple):
    reply: Json
    rules: RuleSet


@command(
    "PHOTO_OR_HAND...",
    Flag(
        "inputs", nargs="*", metavar="PHOTO_OR_HAND", help="each is scored in turn; a folder gives its photos"
    ),
    RULES,
    Flag("--claimed", metavar="SETS", help='the claimed sets, as "777z 123m", or "none"'),
    Flag("--winning-tile", metavar="TILE", help="the tile that came last"),
    Flag("--batch", metavar="FILE|-", help="score a /v1/score body from each line"),
    switch("--explain", "show each pattern's tiles, what was absorbed, and the near misses"),
    *(REGION, TILESET, MODEL, ANNOTATE, OVERWRITE, JSON),
    *SITUATION_FLAGS,
)
def score_hands(given: Namespace) -> int:
    """Say whether a hand wins and what it scores.

    Give a photo, or a hand in quotes: "[777z] 567m 123345p 2m +2m 15f". Brackets
    hold a claimed meld, parentheses a concealed kong, and + marks the winning tile.
    A hand that does not win still exits 0.
    """
    inputs, language = given.inputs, given.language
    if given.batch is None and not inputs:
        raise UsageError("give a photo, a hand in quotes, or --batch FILE")
    if given.batch is not None and (inputs or given.claimed or given.winning_tile or given.annotate):
        raise UsageError("--batch takes no photo, hand, --claimed, --winning-tile or --annotate beside it")
    paths = [text for text in inputs if is_path(text)]
    try:
        if given.region is not None and not paths:
            raise bad_option(message("command.region_needs_photo"))
        rules = None if given.rules is None else load_rules(given.rules)
        situation = situation_from(given)
        photos = Photos(paths, given)
    except TilesightError as error:
        return refuse_all(error, len(inputs), given.json, language)
    corrections = {"claimed": given.claimed, "winning_tile": given.winning_tile}

    def explained(reply: Json, report: Report) -> _Scored:
        if given.explain:
            reply["explanation"] = explain(report).to_json(language)
        return _Scored(reply, report.rules)

    def score_line(line: str | bytes) -> _Scored:
        report = score_request(line, rules=rules, situation=situation)
        return explained(report.to_json(language), report)

    def score_typed(text: str) -> _Scored:
        report = score_request({"hand": text, **corrections}, rules=rules, situation=situation)
        return explained(report.to_json(language), report)

    def score_photo(path: str) -> _Scored:
        scored = photos.reader.score(
            path, rules=rules, situation=situation, tileset=given.tileset, region=given.region, **corrections
        )
        photos.annotate(path, scored)
        return explained(scored.to_json(language), scored.report)

    def show(job: Job[_Scored], scored: _Scored) -> None:
        if given.json:
            print_reply(job, scored.reply)
        else:
            show_report(scored.reply, scored.rules, job.source, language)

    if given.batch is not None:
        lines = (
            Job(message("batch.line").format(number=number).render(language), partial(score_line, line))
            for number, line in batch_lines(given.batch)
        )
        if (first := next(lines, None)) is None:
            remark(message("batch.empty"), language)
            return 0
        return run_jobs(chain([first], lines), show, language, as_json=given.json)
    jobs: list[Job[_Scored]] = []
    for number, text in enumerate(inputs, 1):
        if is_path(text):
            jobs += photos.jobs(text, score_photo)
        else:
            jobs.append(Job(f"#{number}" if len(inputs) > 1 else None, partial(score_typed, text)))
    status = photos.run(jobs, show)
    if not given.json and len(inputs) > 1 and not paths and max(map(len, inputs)) <= _LONGEST_FRAGMENT:
        remark(message("command.unquoted"), language)
    return status
