"""Moved to `tilesight.scoring.situation.questions`."""

from tilesight.scoring.situation.questions import *  # noqa: F403
