"""Answers about the tiles themselves: what lies face down, what was claimed, and which tile won."""

from tilesight.scoring.engine.questions.grouping import with_kongs_laid as with_kongs_laid
