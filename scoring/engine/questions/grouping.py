"""Moved to `tilesight.scoring.engine.answers`."""

from tilesight.scoring.engine.answers import HAND_FIELDS as HAND_FIELDS
from tilesight.scoring.engine.answers import hand_answers as hand_answers
from tilesight.scoring.engine.answers import regrouped as regrouped
