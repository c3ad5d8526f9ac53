"""Labelled pictures: decoding, cropping, label formats and the scene renderer. Internal."""
