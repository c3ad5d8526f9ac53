"""Tile faces: drawn from geometry and fonts, or taken from artwork."""
