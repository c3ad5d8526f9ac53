"""Moved to `tilesight.scoring.rules.loading`."""

from tilesight.scoring.rules.loading import optional_rules as optional_rules
