"""Fits the decoder's score, on simulated tables and on real photos in which only the hand is boxed."""
