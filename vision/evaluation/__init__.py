"""Measures a model on labelled photos."""
